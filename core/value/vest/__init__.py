"""Possession and value, estimated from one team's vests alone."""
