"""What every reader returns."""

from dataclasses import dataclass

from touchline.core.errors import TouchlineError
from touchline.core.fixes import Fixes


class UnreadableFile(TouchlineError):
    """A file that yields nothing usable."""


@dataclass(frozen=True)
class Reading:
    format: str
    tracks: tuple[Fixes, ...]
    notes: tuple[str, ...] = ()
    """What was dropped or assumed, in plain words."""
