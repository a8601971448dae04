"""`python -m tools.benchmarks`: every feature, timed through each way in."""
