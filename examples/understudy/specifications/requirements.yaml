requirements:
  - id: req-alert-coordinator
    title: Alert when nobody can
    statement: When a vacancy is not going to be filled, Understudy tells the coordinator who was asked.
    kind: functional
    priority: must
    goals: [goal-stop-phoning]
    needs: [need-short-notice]
    depends_on: [req-ask-in-turn]
    criteria:
      - id: ac-alert-in-time
        statement: When nobody is left to ask, then the coordinator gets a text within 5 minutes.
  - id: req-ask-in-turn
    title: Ask in turn
    statement: While a vacancy is open, Understudy texts three trained volunteers at a time, starting with those it asked longest ago.
    kind: functional
    priority: must
    goals: [goal-cover-shifts, goal-share-load]
    needs: [need-keep-volunteers, need-short-notice]
    depends_on: [req-drop-out]
    criteria:
      - id: ac-next-three
        statement: When 30 minutes pass with no yes, then the next three volunteers are asked.
      - id: ac-quiet-hours
        statement: When an ask falls due between 21:00 and 07:00, then it is sent at 07:00.
      - id: ac-trained-only
        statement: When a van shift is dropped, then only trained drivers are asked.
  - id: req-cap-asks
    title: Cap the asking
    statement: Understudy asks no volunteer more than twice in a calendar month.
    kind: functional
    priority: must
    goals: [goal-share-load]
    needs: [need-keep-volunteers]
    depends_on: [req-ask-in-turn]
    criteria:
      - id: ac-no-third-ask
        statement: When the only driver left has had two asks this month, then no text is sent.
  - id: req-drop-out
    title: Drop out by text
    statement: When a volunteer texts OUT, Understudy opens a vacancy for the shift they confirm.
    kind: functional
    priority: must
    goals: [goal-cover-shifts, goal-stop-phoning]
    depends_on: [req-read-rota]
    criteria:
      - id: ac-which-shift
        statement: When a volunteer with two shifts texts OUT, then they are asked which one.
  - id: req-first-ask-speed
    title: Start within a minute
    statement: For 99 daytime vacancies in 100, the first asks leave within 60 seconds.
    kind: quality
    priority: should
    goals: [goal-cover-shifts]
    depends_on: [req-ask-in-turn]
    criteria:
      - id: ac-busy-evening
        statement: When 20 vacancies open at once, then each one's first asks leave within 60 seconds.
  - id: req-monthly-summary
    title: Monthly summary
    statement: Each month, Understudy emails the coordinator the vacancies, asks and covers per volunteer.
    kind: functional
    priority: should
    goals: [goal-share-load]
    criteria:
      - id: ac-summary-sent
        statement: When a month ends, then its summary arrives by noon the next day.
  - id: req-read-rota
    title: Read the rota
    statement: Understudy reads shifts, volunteers and their training from the rota spreadsheet.
    kind: functional
    priority: must
    goals: [goal-stop-phoning]
    criteria:
      - id: ac-bad-row
        statement: When a row has no phone number, then it is reported and the other rows are read.
  - id: req-take-shift
    title: First yes takes it
    statement: When a volunteer replies YES to an open vacancy, Understudy gives them the shift.
    kind: functional
    priority: must
    goals: [goal-cover-shifts]
    needs: [need-short-notice]
    depends_on: [req-ask-in-turn]
    criteria:
      - id: ac-no-numbers
        statement: When a vacancy is covered, then both volunteers are told, with no phone numbers.
      - id: ac-one-winner
        statement: When two volunteers reply YES, then the second is thanked and told it is taken.
