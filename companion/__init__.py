"""What touches people and devices."""
