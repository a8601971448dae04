"""Where players stood: heat maps, roles, formations, shape and space."""
