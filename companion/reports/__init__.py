"""What is said of a session, and the files that results are written to."""
