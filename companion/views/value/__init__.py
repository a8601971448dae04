"""What the value and forecast models add to a session."""
