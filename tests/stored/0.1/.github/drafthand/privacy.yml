name: privacy
summary: Requirements for handling personal data
requires: [brief, requirements]
context: [intent, domain, coherence]
context_review: [documents, discussion]
outputs: [requirements]
research: How long libraries keep loan records.
instructions: Say how long each kind of personal data is kept.
criteria:
  - id: erasable
    question: Can a member have their data erased?
    pass_when: All of it.
    concern_when: Most of it.
    indeterminate_when: The data is not listed.
    gap_when: None of it.
