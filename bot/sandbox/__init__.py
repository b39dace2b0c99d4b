"""Local stand-ins for GitHub and the model, shared by the demo, tests and benchmarks."""
