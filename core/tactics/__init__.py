"""Where players stood."""
