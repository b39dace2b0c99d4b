summary: What the product must do, with acceptance criteria
requires: [brief]
context: [intent, market]
outputs: [requirements]
instructions: |
  Write the smallest set of requirements that would meet the brief's goals within its
  constraints. A first draft usually needs 10 to 25. Write nothing that a non-goal rules out.

  - A requirement is one behaviour that can be seen from outside: "When <trigger>, <product>
    <response>." Say what happens, never how it is built. Split one that needs an "and".
  - A quality requirement has a number, a unit and the conditions under which it holds. Words
    such as fast, easy, secure and appropriate cannot be tested.
  - Give each one to three acceptance criteria that a tester could run without asking anything.
    They add a concrete case or a boundary; they do not restate the requirement. Where failure
    would cost a user money, data or trust, one criterion says what happens then.
  - `must` means that the product is pointless or unlawful without it. If most requirements are
    `must`, choose again.
  - Link the goals and market needs that would suffer if the requirement were dropped. Add a
    dependency only when one requirement cannot work without the other.
  - Start new ids with `req-` or, for a criterion, `ac-`, unless the file has a scheme of its own.
criteria:
  - id: testable
    question: Could two testers agree, without asking, whether each requirement is met?
    pass_when: Each is one observable behaviour or number, with criteria that could fail.
    concern_when: A few use a vague word, bundle behaviours, or have criteria that only restate them.
    indeterminate_when: Testing depends on a term or a standard that is not defined here.
    gap_when: A must-have cannot be tested as written.
  - id: sufficient
    question: If exactly this were built, would the brief's goals be met?
    pass_when: Each goal can be reached from start to finish, and costly failures are handled.
    concern_when: A secondary step or a likely failure is not covered.
    indeterminate_when: The goals are too vague to say what would meet them.
    gap_when: A goal cannot be reached, because a necessary behaviour is missing.
  - id: within-scope
    question: Does each requirement follow from the brief or the creator's words?
    pass_when: Nothing is invented or ruled out, and only what is essential is a must-have.
    concern_when: One adds an unasked feature, dictates a design, or has an inflated priority.
    indeterminate_when: The brief does not say enough about where the product stops.
    gap_when: One contradicts a non-goal, a constraint, a decision or another requirement.
  - id: relevant-links
    question: Does each requirement really serve the goals and needs it cites?
    pass_when: Dropping it would harm each thing it cites, and each dependency is a real one.
    concern_when: One or two links are a stretch.
    indeterminate_when: The linked items are too vague to tell.
    gap_when: A goal or need looks covered only because of a link that does not hold.
