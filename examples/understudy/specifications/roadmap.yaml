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
    name: Open to the network
    objective: Sixty food banks can use it on the same evening without waiting on each other.
    requirements: [req-first-ask-speed]
    goals: [goal-cover-shifts]
    metrics: [metric-covered]
deferrals:
  - id: later-summary
    items: [req-monthly-summary]
    reason: One site can count its own vacancies. Revisit when a second site asks for figures.
