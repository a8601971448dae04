"""Suited positions and ratings."""
