"""Training and evaluation of the model of suited positions."""
