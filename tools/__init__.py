"""Set-up, checks, evaluation and benchmarks. Not installed."""
