product: Understudy
problem: When a food bank volunteer drops out, the coordinator phones round for cover. It takes about three hours a week, fills only half of the vacancies, and wears out the few who always say yes.
personas:
  - id: persona-coordinator
    name: Coordinator
    description: Keeps twelve shifts a week staffed, with a spreadsheet, a group chat and a phone.
  - id: persona-volunteer
    name: Volunteer
    description: Works a regular shift and sometimes covers another. One in three has no smartphone.
goals:
  - id: goal-cover-shifts
    statement: A dropped shift is covered before it starts.
    personas: [persona-coordinator]
  - id: goal-share-load
    statement: No volunteer is asked to cover too often.
    personas: [persona-volunteer]
  - id: goal-stop-phoning
    statement: The coordinator stops phoning round.
    personas: [persona-coordinator]
metrics:
  - id: metric-asks
    name: Most asks to one volunteer
    target: At most 2 a month.
    goals: [goal-share-load]
  - id: metric-covered
    name: Dropped shifts covered
    target: 90%, up from about 50%.
    goals: [goal-cover-shifts]
  - id: metric-time
    name: Time spent finding cover
    target: Under 30 minutes a week, down from about 3 hours.
    goals: [goal-stop-phoning]
non_goals:
  - id: non-goal-planning
    statement: Planning the rota, which stays in the coordinator's spreadsheet.
constraints:
  - id: constraint-private-numbers
    statement: Volunteers never see each other's phone numbers.
  - id: constraint-text-only
    statement: Everything a volunteer does works by plain text message.
