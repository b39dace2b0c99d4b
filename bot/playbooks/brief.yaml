summary: The problem, who has it, and what success looks like
context: [intent, documents]
outputs: [brief]
instructions: |
  Write the brief: the page that settles why this product should exist.

  - State the problem as it is today, in two or three sentences: who struggles, with what, and
    what it costs them. Do not mention the solution.
  - Name one to four personas. Two people are one persona unless they need different things.
  - Set three to six goals. A goal is a change in someone's life that could be observed, never a
    feature. Link it to the personas who would notice.
  - Give each goal a metric: what is counted, the target, and by when. State a baseline only if
    you were given one.
  - List as non-goals what a reasonable reader would expect and will not get.
  - List only the constraints that you were given or that plainly follow from them.
  - Start new ids with `persona-`, `goal-`, `metric-`, `non-goal-` or `constraint-`.
criteria:
  - id: faithful
    question: Does the brief say what the creator meant, and nothing they did not?
    pass_when: Every stated wish and limit appears, and each addition is raised as a question.
    concern_when: A minor wish is missing, or a small assumption reads as a fact.
    indeterminate_when: There are no creator's words to compare with, or they conflict.
    gap_when: A central wish is missing or contradicted, or a figure or fact is invented.
  - id: real-problem
    question: Is the problem a specific difficulty that the named personas have today?
    pass_when: It says who struggles, with what and at what cost, without naming a solution.
    concern_when: It is real but general, or a persona has no part in it.
    indeterminate_when: Too little is said about these people to tell whether they have it.
    gap_when: It is missing, or only says that the product does not exist yet.
  - id: measurable-outcomes
    question: Could the team tell, after launch, whether each goal was met?
    pass_when: Each goal is an outcome, with a metric that would move only if it were met.
    concern_when: A goal is really a feature, or a metric lacks a target or is easy to game.
    indeterminate_when: It depends on data that the team may not be able to collect.
    gap_when: Most goals could be declared met whatever happened.
  - id: relevant-links
    question: Does each link between goals, personas and metrics hold?
    pass_when: Each persona gains from the goals that cite it, and each metric measures its goal.
    concern_when: One or two links are a stretch.
    indeterminate_when: The linked items are too vague to tell.
    gap_when: A link is plainly wrong, or everything is linked to everything.
