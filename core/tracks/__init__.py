"""Fixes to a clean track with a quality grade."""
