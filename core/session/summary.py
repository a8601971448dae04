"""A session in a line, as lists and seasons need it."""

from dataclasses import dataclass

from touchline.core.session.session import Kind
from touchline.core.span import Span


@dataclass(frozen=True)
class SessionSummary:
    id: int
    kind: Kind
    span: Span
    periods: int
    """Halves, quarters or drills."""
    vests: int
    team: str | None
    """That of most of its known players."""
    distance_m: float
    """Of everyone together."""
    simulated: bool
    team_id: int | None = None
    unconfirmed: int = 0
    """Vests whose wearer is not confirmed."""
