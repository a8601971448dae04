"""Tags and half time."""
