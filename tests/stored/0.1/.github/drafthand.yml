folder: specifications
attempts: 4
language: British English
principles: [Keep no personal data that we can do without.]
web_search: true
all: [brief, requirements, privacy]
coding:
  agent: [agent, --acp]
  build: [make, test]
  paths: ["src/**"]
