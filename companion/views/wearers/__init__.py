"""Who wears which vest: the list before a session, and the form after it."""
