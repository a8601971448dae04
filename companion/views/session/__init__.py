"""One session: its figures, the pitch, the replay, and what the coach can tell about it."""
