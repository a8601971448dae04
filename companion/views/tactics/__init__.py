"""Roles, formations and shape."""
