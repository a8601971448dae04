"""Players and teams over time."""
