"""Training and scoring of the value models."""
