"""What was detected and measured. All of it can be worked out again."""
