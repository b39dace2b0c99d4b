summary: What ships in which order, and what is put off and why
requires: [brief, requirements]
context: [intent]
outputs: [roadmap]
instructions: |
  Order the requirements into two to four releases, each of which someone could really use.

  - The first release is the thinnest slice that lets one persona reach one goal from start to
    finish, and that tests the riskiest assumption.
  - Name a release for what it makes possible. Link the goals it advances and the metrics that
    will show whether it worked.
  - Schedule a requirement once, and no earlier than what it depends on. A quality requirement
    ships with the first behaviour that needs it.
  - Schedule every must-have or defer it. A deferral gives the real reason, and what would bring
    the work back. "Later" is not a reason.
  - Give no dates, estimates or team sizes unless you were given them.
  - Start new ids with `release-` or `deferral-`.
criteria:
  - id: usable-first-release
    question: Is the first release both small and usable by itself?
    pass_when: A persona can reach a goal with it alone, and little could be taken out.
    concern_when: It is usable, but carries work that could clearly wait.
    indeterminate_when: The requirements are too vague to say what it would let anyone do.
    gap_when: Nobody can finish anything until a later release.
  - id: sound-order
    question: Does the order follow value, risk and dependency?
    pass_when: Each release builds on earlier ones, and the riskiest assumption is tested early.
    concern_when: Something minor ships before something that matters more, with no reason given.
    indeterminate_when: The order turns on costs or deadlines that are not stated.
    gap_when: A release needs later work, breaks a constraint, or promises an invented date.
  - id: honest-deferrals
    question: Is everything that is left out left out on purpose?
    pass_when: Each must-have is scheduled or deferred, and each reason could be argued with.
    concern_when: A reason says no more than that the work can wait.
    indeterminate_when: A reason rests on facts that the material does not show.
    gap_when: A must-have is unaccounted for, or a deferral quietly abandons a goal.
  - id: relevant-links
    question: Would each release really advance the goals and move the metrics it cites?
    pass_when: Its own requirements would visibly advance each of them.
    concern_when: One or two links are a stretch.
    indeterminate_when: The goals or metrics are too vague to tell.
    gap_when: A release claims a goal that nothing in it serves.
