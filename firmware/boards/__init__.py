"""Pins and adapters: the only importers of `machine` and `bluetooth`."""
