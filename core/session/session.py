"""A slice of time at a venue, across vests."""

from dataclasses import dataclass, replace
from typing import Literal

from touchline.core.session.pitch import Pitch
from touchline.core.span import Span
from touchline.core.tracks.track import Track

Kind = Literal["match", "training"]

SIMULATED = "Simulated"
"""The labels of vests that play a simulated day start with this, so it is never taken for a real one."""


@dataclass(frozen=True)
class Period(Span):
    """A half, third or quarter of a match, or a drill in training."""

    attack_bearing_deg: float | None = None

    def flipped(self) -> "Period":
        """Attacking the other end. A drill has none."""
        bearing_deg = self.attack_bearing_deg
        return self if bearing_deg is None else replace(self, attack_bearing_deg=(bearing_deg + 180) % 360)

    def moved_to(self, span: Span) -> "Period":
        return replace(self, start_s=span.start_s, end_s=span.end_s)


@dataclass(frozen=True, eq=False)
class Appearance:
    """One vest in one session."""

    track: Track
    """Holds nothing from away from the venue."""
    stints: tuple[Span, ...]
    """The time that counts: on the pitch in a match, at the venue in training."""


@dataclass(frozen=True, eq=False)
class Session:
    kind: Kind
    span: Span
    pitch: Pitch
    periods: tuple[Period, ...]
    appearances: tuple[Appearance, ...]

    @property
    def vests(self) -> frozenset[str]:
        return frozenset(appearance.track.key for appearance in self.appearances)

    @property
    def counted(self) -> tuple[Span, ...]:
        """The time in which minutes count: a match's periods, or all of training."""
        return self.periods if self.kind == "match" else (self.span,)

    @property
    def simulated(self) -> bool:
        return any(appearance.track.name.startswith(SIMULATED) for appearance in self.appearances)

    @property
    def dated(self) -> bool:
        """False if the files give only times of day."""
        return all(appearance.track.dated for appearance in self.appearances)
