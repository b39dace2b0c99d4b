summary: Segments, needs, competitors, and the evidence for each
requires: [brief]
context: [intent, documents]
outputs: [market]
research: |
  Find how the people in the brief solve this problem today: the products they use, what those
  do well and badly and what they cost, and any published evidence of the need and its size.
instructions: |
  Write a market snapshot that helps the team choose what to build first.

  - Name two to four segments that would choose or pay differently, and the needs of each, as
    they would put them. Link a segment to the personas found in it.
  - Competitors are whatever people use today, including a spreadsheet, the phone or doing
    nothing. Name a company only if the material does or you are sure that it exists.
  - Compare them on the few capabilities that decide a purchase. Leave out a rating you would
    have to guess.
  - Put each fact that the snapshot rests on in a claim. A claim is sourced only if the material
    gives both the fact and its address. Anything else, even what you remember well, is assumed
    and cites no source. A snapshot made wholly of assumed claims is honest and useful.
  - Give a size only as a range, and only when claims support it.
  - End with up to three opportunities: a need that is badly met, and the claims that show it.
  - Start new ids with `segment-`, `need-`, `capability-`, `competitor-`, `claim-`, `source-` or
    `opportunity-`.
criteria:
  - id: honest-evidence
    question: Can a reader tell what is known from what is assumed?
    pass_when: Each figure and competitor fact rests on a claim, sourced or marked as assumed.
    concern_when: A minor fact has no claim, or a source looks too weak for what it supports.
    indeterminate_when: It turns on what a source says, and the material does not show that.
    gap_when: A figure or fact that drives an opportunity is stated as known with no support.
  - id: real-alternatives
    question: Does it cover what these people really do today?
    pass_when: The likely alternatives, workarounds included, are compared on what decides a choice.
    concern_when: An obvious alternative is missing, or the capabilities flatter this product.
    indeterminate_when: The material says too little about the market to know the alternatives.
    gap_when: No alternative is named, or those named solve a different problem.
  - id: useful-opportunities
    question: Would the opportunities change what the team builds first?
    pass_when: Each names a segment's need that the alternatives meet badly.
    concern_when: One is so general that it would suit any product.
    indeterminate_when: They hang on assumptions that could as easily be false.
    gap_when: There are none, or they contradict the ratings and claims.
  - id: relevant-links
    question: Does each link hold?
    pass_when: Personas belong to their segments, and each claim bears on the item that cites it.
    concern_when: One or two links are a stretch.
    indeterminate_when: The linked items are too vague to tell.
    gap_when: An item cites a claim or source that is about something else.
