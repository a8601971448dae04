"""What is remembered of a player's sessions, so that her season is read without opening a log."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from touchline.core.clock import to_local
from touchline.core.load.running import Load
from touchline.core.session.session import Kind


@dataclass(frozen=True)
class Outing:
    """One player in one session. A vest whose wearer is not confirmed makes none."""

    session_id: int
    player_id: int
    kind: Kind
    start_s: float
    simulated: bool
    load: Load
    """Without zones, accelerations or power."""
    minutes_by_hand: float
    """Included in `load.minutes`."""
    available_minutes: float
    """A match's playing time, or the length of a training session."""
    even_minutes: float
    """What each would have had, were the minutes shared evenly among those who came."""
    peaks_m_per_min: Mapping[int, float]
    """By the window's minutes."""
    role_minutes: Mapping[str, float]
    role: str | None
    """Her main one."""

    @property
    def day(self) -> date:
        """On this computer's clock."""
        return to_local(self.start_s).date()

    @property
    def minutes_in_vest(self) -> float:
        return self.load.minutes - self.minutes_by_hand


def minutes_by_role(outings: Iterable[Outing]) -> dict[str, float]:
    """Most first."""
    minutes: Counter[str] = Counter()
    for outing in outings:
        minutes.update(outing.role_minutes)
    return dict(minutes.most_common())


def top_speed_ms(outings: Iterable[Outing]) -> float | None:
    return max((one.load.top_speed_ms for one in outings if one.load.top_speed_ms), default=None)


def distance_m_per_min(outings: Iterable[Outing]) -> float | None:
    """Of matches, each weighted by her time in a vest."""
    rates = [
        (one.load.distance_m_per_min, one.minutes_in_vest)
        for one in outings
        if one.kind == "match" and one.load.distance_m_per_min
    ]
    minutes = sum(minutes for _, minutes in rates)
    return sum(rate * minutes for rate, minutes in rates) / minutes if minutes else None
