"""The club's stored data: SQLite for facts, and raw logs beside it."""
