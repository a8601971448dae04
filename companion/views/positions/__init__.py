"""Suited positions."""
