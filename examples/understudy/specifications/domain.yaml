actors:
  - id: actor-coordinator
    name: Coordinator
    description: Keeps the rota, and settles the vacancies that nobody takes.
    personas: [persona-coordinator]
  - id: actor-volunteer
    name: Volunteer
    description: Drops shifts and answers asks.
    personas: [persona-volunteer]
resources:
  - id: resource-ask
    name: Ask
    description: One text that invites one volunteer to fill one vacancy.
    owners:
      - actor: actor-volunteer
        role: main
    fields:
      - name: Sent at
        type: time
      - name: Reply
        type: choice
        values: ["yes", "no", none]
    requirements: [req-ask-in-turn, req-cap-asks, req-take-shift]
  - id: resource-contact
    name: Contact
    description: How to reach one volunteer, and what they are trained for.
    owners:
      - actor: actor-coordinator
        role: main
      - actor: actor-volunteer
        role: shared
    fields:
      - name: Phone number
        type: text
      - name: Trained to drive
        type: boolean
      - name: Trained for chilled food
        type: boolean
    requirements: [req-ask-in-turn, req-read-rota]
  - id: resource-shift
    name: Shift
    description: One session on the rota.
    owners:
      - actor: actor-coordinator
        role: main
    fields:
      - name: Day
        type: date
      - name: Starts at
        type: time
    requirements: [req-drop-out, req-read-rota]
  - id: resource-vacancy
    name: Vacancy
    description: A place on a shift that its volunteer has given up.
    owners:
      - actor: actor-coordinator
        role: main
    fields:
      - name: Role
        type: choice
        values:
          - general
          - driver
          - chilled food
    states: [open, escalated, covered, missed]
    transitions:
      - source: open
        target: covered
        trigger: first yes
      - source: open
        target: escalated
        trigger: nobody left to ask
      - source: escalated
        target: covered
        trigger: a late yes
      - source: escalated
        target: missed
        trigger: shift starts
    requirements: [req-alert-coordinator, req-drop-out, req-take-shift]
relationships:
  - id: rel-ask-contact
    source: resource-ask
    kind: references
    target: resource-contact
    name: goes to
    cardinality: many-to-one
  - id: rel-shift-vacancy
    source: resource-shift
    kind: contains
    target: resource-vacancy
    name: has
    cardinality: one-to-many
  - id: rel-vacancy-ask
    source: resource-vacancy
    kind: contains
    target: resource-ask
    name: sends
    cardinality: one-to-many
glossary:
  - id: term-cover
    name: Cover
    definition: To work someone else's shift once, with no swap owed in return.
