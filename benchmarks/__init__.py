"""Timings, side by side with the peers. Run `python -m benchmarks`."""
