"""Kill, starve and damage a library, and check what is left: `python -m tools.faults`."""
