"""The errors that reach a person."""


class TouchlineError(Exception):
    """A failure whose message names the file or vest, the cause, and what to do."""


class LibraryError(TouchlineError):
    """The library cannot be opened, read or written."""
