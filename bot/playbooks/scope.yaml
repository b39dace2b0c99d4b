summary: Cut, add or move scope in the requirements and the roadmap together
requires: [brief, requirements]
context: [intent, market, coherence, discussion]
outputs: [requirements, roadmap]
instructions: |
  Carry one change of scope through the requirements and then the roadmap, so that they agree.
  If no change was requested, trim the first release to the least that one persona can use to
  reach one goal.

  In the requirements:
  - Remove a requirement only if it will never be built. Work that can wait stays, with an honest
    priority, and moves in the roadmap.
  - Split a requirement when only part of it is needed now. The part that stays keeps the id.
  - A new requirement is one observable behaviour, with criteria that a tester could run.

  In the roadmap:
  - Place what was added, drop what was removed, and move nothing else without need.
  - Keep each release usable by itself, with nothing scheduled before what it depends on.
  - A deferral gives the real reason, and what would bring the work back.

  Record the trade-off once, as a decision: what is gained, and which goal pays for it.
criteria:
  - id: change-carried
    question: Do the requirements and the roadmap both reflect the requested change?
    pass_when: Both show it in full, and they agree.
    concern_when: It is there, but a priority, criterion or release name still tells the old story.
    indeterminate_when: The material does not say what change was wanted.
    gap_when: One of them ignores or contradicts it.
  - id: still-usable
    question: Can someone still get something done with each release?
    pass_when: Each release works from start to finish with what ships in it or before it.
    concern_when: A release works only with a manual step that nobody has mentioned.
    indeterminate_when: The requirements are too vague to tell.
    gap_when: A release needs something that was removed or put off.
  - id: honest-trade-off
    question: Is the price of this scope stated?
    pass_when: A decision or a deferral says what is given up, and why.
    concern_when: A reason is given, but not the goal that suffers.
    indeterminate_when: The material does not show whether anything was given up.
    gap_when: A goal has lost its support and nothing says so.
  - id: relevant-links
    question: Do requirements and releases still serve what they cite?
    pass_when: Each cited goal, need and metric is served by what remains.
    concern_when: One or two links are a stretch.
    indeterminate_when: The linked items are too vague to tell.
    gap_when: A goal looks covered only because of a link that no longer holds.
