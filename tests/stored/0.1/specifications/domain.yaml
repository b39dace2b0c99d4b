actors:
  - {id: borrower, name: Borrower, description: Answers for a loan., personas: [member]}
resources:
  - {id: tool, name: Tool}
  - id: loan
    name: Loan
    description: One tool with one member.
    owners: [{actor: borrower, role: main}]
    fields: [{name: length, type: choice, values: [day, week]}]
    states: [out, back]
    transitions: [{source: out, target: back, trigger: It is returned.}]
    requirements: [reserve]
relationships:
  - {id: lent, source: tool, kind: contains, target: loan, name: is lent in, cardinality: one-to-many}
glossary:
  - {id: keeper, name: Keeper, definition: The volunteer who minds the shed.}
