summary: How each persona gets something done, and what happens when it goes wrong
requires: [brief, requirements]
context: [intent]
outputs: [journeys]
instructions: |
  Write the few journeys that decide whether the product succeeds: usually one or two for each
  persona. Their purpose is to test the requirements by walking through them.

  - A journey follows one persona from a trigger in their own life to an outcome they care about.
    "Opens the app" is not a trigger.
  - Use three to eight steps, in order. Each says what the person does and what they get back.
    Name no screens or buttons.
  - Link a step to the requirements that make it possible. If none does, keep the step, leave it
    unlinked, and raise a question: you have found a hole in the requirements.
  - Add the one to three failures that are most likely or most costly. Say what the person is
    told and how they carry on.
  - Start new ids with `journey-` or `step-`.
criteria:
  - id: end-to-end
    question: Does each journey take its persona from a real trigger to a real outcome?
    pass_when: Each step follows from the last, and the outcome serves a goal in the brief.
    concern_when: A step is skipped, or a journey tours features instead of getting something done.
    indeterminate_when: The brief says too little about the persona to know what they want.
    gap_when: A main persona has no journey, or a journey cannot reach its outcome.
  - id: failure-paths
    question: Do the journeys say what happens when things go wrong?
    pass_when: The likely and the costly failures each have a way for the person to carry on.
    concern_when: A likely failure is missing, or its recovery is only an error message.
    indeterminate_when: The requirements say too little to know what can fail.
    gap_when: A failure that loses money, data or trust is ignored.
  - id: relevant-links
    question: Do the cited requirements really provide each step?
    pass_when: Each step is possible with what it cites, or is openly left unlinked.
    concern_when: A step needs a little more than its requirements promise.
    indeterminate_when: The linked requirements are too vague to tell.
    gap_when: A step cites an unrelated requirement, or contradicts one.
