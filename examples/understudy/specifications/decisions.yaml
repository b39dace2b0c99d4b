decisions:
  - id: decision-ask-in-threes
    title: Ask three at a time
    decided: 2027-01-02
    context: Asking everyone finds cover soonest, but uses up every volunteer's two asks a month on the first two vacancies. Asking one by one is too slow the night before a shift.
    options:
      - Everyone at once
      - Three at a time
      - One at a time
    choice: Three at a time
    consequences: Most vacancies disturb only a few people. A hard one can take hours to fill.
    affects: [req-ask-in-turn, req-cap-asks]
  - id: decision-cap-in-pilot
    title: Cap the asking from the first day
    decided: 2027-01-02
    context: The pilot would fill more vacancies with no cap, but two volunteers have already left because they were asked too often.
    options:
      - Cap asks in the pilot
      - Add the cap after the pilot
    choice: Cap asks in the pilot
    consequences: The pilot tests the real promise. Late in a month, more vacancies reach the coordinator.
    affects: [release-pilot, req-cap-asks]
