"""Backups, automatic and asked for, and going back to one."""
