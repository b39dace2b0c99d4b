decisions:
  - {id: staffed, title: Staff the shed}
  - id: lockers
    title: Use lockers
    decided: 2026-03-02
    context: Volunteers are scarce.
    options: [Lockers, Staff]
    choice: Lockers
    consequences: Large tools do not fit.
    affects: [reserve]
    supersedes: [staffed]
