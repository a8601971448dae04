"""Reports and cards, painted by the same code as the window."""
