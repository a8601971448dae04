"""The session played back."""
