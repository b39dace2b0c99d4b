requirements:
  - id: reserve
    title: Reserve a tool
    statement: A member reserves a free tool.
    kind: functional
    priority: must
    rationale: A wasted trip puts people off.
    goals: [any-day]
    needs: [short-loan]
    criteria:
      - {id: one-wins, statement: "When two members reserve one tool, then one succeeds."}
    origin: docs/notes.md
    quote: Members should be able to reserve.
  - {id: quick, statement: It takes 2 seconds., kind: quality, priority: should, depends_on: [reserve]}
