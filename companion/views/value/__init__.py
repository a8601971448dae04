"""The flow of a match: momentum, chances, and play with and without the ball."""
