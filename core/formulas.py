"""Keeping text from being run as a formula by whatever opens a CSV file."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """The text that `guarded` was given."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
