summary: The requirements that existing documents state, each with its passage
context: [brief]
outputs: [requirements]
instructions: |
  You are transcribing, not designing. Turn what the documents ask of the product into
  requirements, and add nothing of your own.

  - Take every behaviour and measurable quality that a document asks for. Leave out background,
    plans, rejected ideas and whatever it puts out of scope.
  - `quote` is the passage that asks for it: one or more whole sentences, or a list item, copied
    word for word in the document's language, with nothing skipped. It is checked.
  - Keep the document's words in the statement. Change only what it takes to stand alone.
  - Give criteria, a priority or a rationale only where the document does, and then quote them too.
    Do not sharpen a vague passage. If it leaves something important open, raise a question.
  - Link a goal only where the requirement plainly serves it. Record no decisions.
  - A requirement whose `origin` is one of these documents was imported before. If its passage has
    changed, revise it under the same id, and repeat its criteria. Otherwise leave it out.
  - Never add what an existing requirement already says, and never change or remove any other.
criteria:
  - id: faithful
    question: Does each requirement that has a quote say what its quote says?
    pass_when: Its statement, criteria and priority add nothing to the passage and lose nothing.
    concern_when: One sharpens a vague passage, or drops a detail.
    indeterminate_when: A passage makes no sense without the rest of its document.
    gap_when: One asks for something that its passage does not, or reverses it.
  - id: consistent
    question: Do the requirements that have a quote sit with all the others?
    pass_when: None repeats or contradicts another, or the brief.
    concern_when: Two say much the same thing.
    indeterminate_when: They use different terms, which may or may not mean the same.
    gap_when: One contradicts another requirement, a non-goal or a constraint.
