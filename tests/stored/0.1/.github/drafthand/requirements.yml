extra_instructions: Everything works with a keyboard.
drop_criteria: [within-scope]
criteria:
  - id: testable
    gap_when: Any requirement cannot be tested as written.
