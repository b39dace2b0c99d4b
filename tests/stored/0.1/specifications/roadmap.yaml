releases:
  - id: pilot
    name: Pilot
    objective: Members reserve from home.
    status: shipped
    requirements: [reserve]
    goals: [any-day]
    metrics: [weekday-loans]
deferrals:
  - {id: speed-later, items: [quick], reason: There are few tools so far.}
