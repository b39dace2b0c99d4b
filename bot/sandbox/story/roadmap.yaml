releases:
  - id: release-pilot
    name: Pilot at one site
    objective: A dropped shift finds its own cover, and the coordinator hears only if it cannot.
    requirements:
      - req-read-rota
      - req-drop-out
      - req-ask-in-turn
      - req-cap-asks
      - req-take-shift
      - req-alert-coordinator
    goals: [goal-cover-shifts, goal-share-load, goal-stop-phoning]
    metrics: [metric-asks, metric-covered, metric-time]
  - id: release-network
    after: release-pilot
    name: Open to the network
    objective: Sixty food banks can use it on the same evening without waiting on each other.
    requirements: [req-first-ask-speed]
    goals: [goal-cover-shifts]
    metrics: [metric-covered]
deferrals:
  - id: later-summary
    items: [req-monthly-summary]
    reason: One site can count its own vacancies. Revisit when a second site asks for figures.
decisions:
  - id: decision-cap-in-pilot
    title: Cap the asking from the first day
    context: >-
      The pilot would fill more vacancies with no cap, but two volunteers have already left because
      they were asked too often.
    options: [Cap asks in the pilot, Add the cap after the pilot]
    choice: Cap asks in the pilot
    consequences: >-
      The pilot tests the real promise. Late in a month, more vacancies reach the coordinator.
    affects: [release-pilot, req-cap-asks]
questions:
  - id: question-who-pays
    question: Who pays for the text messages once other food banks join?
    default: The network pays, so Understudy needs no billing.
    blocks: [release-network]
