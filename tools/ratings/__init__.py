"""Training and evaluation of the rating models."""
