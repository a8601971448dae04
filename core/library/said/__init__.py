"""What the coach says. It is stored apart from what was detected, and wins."""
