"""Erasing, purging and exporting what the library holds of children."""
