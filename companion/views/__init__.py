"""The PyQt6 window. It shows results and computes none."""
