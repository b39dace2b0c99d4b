summary: The things the product keeps track of, who owns them, and how they change
requires: [brief, requirements]
context: [intent]
outputs: [domain]
instructions: |
  Write the domain model that the requirements imply, in words that the product's users would
  recognise. It is a shared vocabulary, not a database design.

  - Actors are the roles and outside systems that act. Link a role to its persona.
  - A resource is a thing with its own identity that a requirement creates, reads or changes.
    Link those requirements. Give each resource exactly one main owner.
  - List only the fields that a requirement needs. Leave out keys, audit stamps and join tables.
  - Give a resource states only when what may be done with it depends on them. Every state must
    be reachable from the first, and each transition says what causes it.
  - State each relationship once. Use containment only when the part cannot outlive the whole.
  - Define a term in the glossary only if two readers could take it differently.
  - Start new ids with `actor-`, `resource-`, `relationship-` or `term-`.
criteria:
  - id: supports-requirements
    question: Can every requirement be expressed with these resources, fields and states?
    pass_when: Everything that the requirements create, read or change has a place.
    concern_when: A minor field or relationship is missing, or one is there that nothing needs.
    indeterminate_when: The requirements are too vague to say what must be kept.
    gap_when: A must-have needs a resource or a state that is not there.
  - id: sound-lifecycles
    question: Do owners, states and relationships match how the product behaves?
    pass_when: Owners are credible, and states cover cancelling and failing as well as success.
    concern_when: An unhappy ending has no state, or an owner or cardinality is doubtful.
    indeterminate_when: The requirements do not say who controls a resource or how it ends.
    gap_when: The model allows what a requirement forbids, or forbids what one requires.
  - id: shared-language
    question: Does each thing have one name that its users would recognise?
    pass_when: Names match the brief and the requirements, and none is a technical artefact.
    concern_when: One thing has two names, or storage details have crept in.
    indeterminate_when: The other families disagree about the names.
    gap_when: One name stands for two different things.
  - id: relevant-links
    question: Does each link to a requirement or a persona hold?
    pass_when: Each cited requirement uses that resource, and each persona plays that role.
    concern_when: One or two links are a stretch.
    indeterminate_when: The linked items are too vague to tell.
    gap_when: A resource looks needed only because of a link that does not hold.
