"""The pitch and what stands on it, for every page and for paper."""
