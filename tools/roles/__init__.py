"""Training and scoring of the role model."""
