journeys:
  - id: borrow
    name: Borrow a drill
    persona: member
    trigger: A shelf has to go up.
    steps: [{id: choose, action: Reserves a drill., requirements: [reserve]}]
    outcome: The drill is waiting.
    failures:
      - {step: choose, condition: It is out., recovery: Picks another day., requirements: [reserve]}
