journeys:
  - id: journey-cover
    name: Cover a shift
    persona: persona-volunteer
    trigger: A driver drops tomorrow's van shift.
    steps:
      - id: step-get-ask
        action: Gets a text with the day, time and role.
        requirements: [req-ask-in-turn, req-cap-asks, req-first-ask-speed]
      - id: step-say-yes
        action: Replies YES and gets a confirmation.
        requirements: [req-take-shift]
    outcome: The van goes out, and nobody made a phone call.
    failures:
      - step: step-say-yes
        condition: Someone else said yes first.
        recovery: Is thanked, and told that the shift is taken.
        requirements: [req-take-shift]
  - id: journey-drop-out
    name: Drop out
    persona: persona-volunteer
    trigger: Falls ill the night before a shift.
    steps:
      - id: step-text-out
        action: Texts OUT and confirms the shift.
        requirements: [req-drop-out]
      - id: step-hear-back
        action: Hears that the shift is covered.
        requirements: [req-take-shift]
    outcome: Stays at home without letting anyone down.
    failures:
      - step: step-hear-back
        condition: Nobody can cover.
        recovery: Does nothing more; the coordinator takes over.
        requirements: [req-alert-coordinator]
  - id: journey-run-week
    name: Run the week
    persona: persona-coordinator
    trigger: Next week's rota is ready.
    steps:
      - id: step-save-rota
        action: Saves the spreadsheet as usual.
        requirements: [req-read-rota]
      - id: step-get-alert
        action: Hears only of vacancies that nobody took.
        requirements: [req-alert-coordinator]
    outcome: Spends minutes on cover, not hours.
    failures:
      - step: step-save-rota
        condition: A row has no phone number.
        recovery: Is told which row, and corrects it.
        requirements: [req-read-rota]
