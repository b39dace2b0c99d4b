# Each revision gives new values for some fields of some requirements.

# What is wrong with the first draft: with this, the dependencies go round in a circle.
slip:
  req-drop-out:
    depends_on: [req-read-rota, req-take-shift]

concern:
  req-alert-coordinator:
    criteria:
      - id: ac-alert-in-time
        statement: When nobody is left to ask, then the coordinator gets a text within 5 minutes.

quiet_hours:
  req-ask-in-turn:
    criteria:
      - id: ac-next-three
        statement: When 30 minutes pass with no yes, then the next three volunteers are asked.
      - id: ac-quiet-hours
        statement: When an ask falls due between 21:00 and 07:00, then it is sent at 07:00.
      - id: ac-trained-only
        statement: When a van shift is dropped, then only trained drivers are asked.
  req-first-ask-speed:
    statement: For 99 daytime vacancies in 100, the first asks leave within 60 seconds.
