"""Logs, imported tracks and providers' matches: the files, and their index."""
