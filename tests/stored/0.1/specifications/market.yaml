recorded: 2026-03-02
next_review: 2026-08-29
segments:
  - id: renters
    name: Renters
    description: They have nowhere to keep tools.
    personas: [member]
    size_low: 4000
    size_high: 9000
    claims: [idle]
needs:
  - {id: short-loan, statement: Have a drill for a day., segments: [renters], claims: [idle]}
capabilities:
  - {id: evenings, name: Evening pick-up, needs: [short-loan]}
competitors:
  - id: hire-shops
    name: Hire shops
    description: They stock everything.
    segments: [renters]
    ratings: [{capability: evenings, level: absent, claims: [closed]}]
claims:
  - {id: idle, statement: Most drills sit idle., basis: sourced, sources: [survey]}
  - {id: closed, statement: Hire shops close at five., basis: assumed}
sources:
  - {id: survey, title: Tool survey, address: "https://example.org/survey", accessed: 2026-03-01}
opportunities:
  - {id: after-hours, statement: Nobody lends after hours., needs: [short-loan], claims: [closed]}
