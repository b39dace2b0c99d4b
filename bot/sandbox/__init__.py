"""A local GitHub and a scripted model, shared by the demo, the tests and the benchmarks."""
