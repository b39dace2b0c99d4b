questions:
  - {id: how-long, question: "How long is a loan?", default: A week, answer: Three days, blocks: [reserve]}
