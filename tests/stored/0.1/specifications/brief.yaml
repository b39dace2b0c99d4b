product: Toolshed
problem: Members can borrow only while the keeper is in.
x-team: {board: SHED}
personas:
  - {id: member, name: Member, description: Rents a flat and owns no tools.}
goals:
  - {id: any-day, aliases: [G-1], statement: Members borrow on any day., personas: [member]}
metrics:
  - {id: weekday-loans, name: Weekday loans, target: 40 a month, goals: [any-day]}
non_goals:
  - {id: no-delivery, statement: Tools are not delivered.}
constraints:
  - {id: budget, statement: It costs under £20 a month to run.}
