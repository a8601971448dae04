"""Fuzzing of the parsers that Touchline wrote itself."""
