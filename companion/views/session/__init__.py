"""One session's page, and its overview."""
