"""Teams and their players."""
