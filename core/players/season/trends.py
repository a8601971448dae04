"""A player against her own history: how each figure has gone, and her bests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from touchline.core.load.weeks import ABOUT_THE_SAME, Comparison, compared, usual_of
from touchline.core.players.season.outings import Outing
from touchline.core.session.session import Kind
from touchline.core.span import ALWAYS, Span

USUAL_OVER_SESSIONS = 6
FEWEST_MINUTES = 10
"""A shorter spell in a vest says little about her pace."""
NEW_BEST_AFTER_SESSIONS = 3
"""In her first sessions nearly everything is a best."""


@dataclass(frozen=True)
class Measure:
    name: str
    unit: Literal["m", "m/min", "m/s", "min"]
    of: Callable[[Outing], float | None]
    about_the_same: float = ABOUT_THE_SAME
    """As a share of her usual figure."""


def _pace_m_per_min(outing: Outing) -> float | None:
    return outing.load.distance_m_per_min if outing.minutes_in_vest >= FEWEST_MINUTES else None


PACE = Measure("Pace", "m/min", _pace_m_per_min, 0.1)
DISTANCE = Measure("Distance", "m", lambda one: one.load.distance_m)
FAST = Measure("Fast running", "m", lambda one: one.load.fast_distance_m)
TOP_SPEED = Measure("Top speed", "m/s", lambda one: one.load.top_speed_ms, 0.1)
HARDEST_MINUTE = Measure("Hardest minute", "m/min", lambda one: one.peaks_m_per_min.get(1), 0.1)
HARDEST_FIVE = Measure("Hardest 5 minutes", "m/min", lambda one: one.peaks_m_per_min.get(5), 0.1)
MINUTES = Measure("Minutes", "min", lambda one: one.load.minutes)
MEASURES = (PACE, DISTANCE, FAST, TOP_SPEED, HARDEST_MINUTE, HARDEST_FIVE, MINUTES)
BEST_MEASURES = (TOP_SPEED, HARDEST_MINUTE, HARDEST_FIVE, DISTANCE, FAST)


@dataclass(frozen=True)
class Point:
    outing: Outing
    value: float
    usual: float | None
    """The median of her sessions of the same kind just before, so it never knows the future."""
    against_usual: Comparison | None


@dataclass(frozen=True)
class Best:
    measure: Measure
    outing: Outing
    value: float
    new: bool
    """Whether she set it in her latest session."""


def trend(outings: Sequence[Outing], measure: Measure, kind: Kind, span: Span = ALWAYS) -> list[Point]:
    """Her sessions within `span`. Earlier `outings` still count towards what is usual."""
    values: list[float] = []
    points = []
    for outing in outings:
        if outing.kind == kind and (value := measure.of(outing)) is not None:
            if span.start_s <= outing.start_s < span.end_s:
                usual = usual_of(values[-USUAL_OVER_SESSIONS:])
                points.append(Point(outing, value, usual, compared(value, usual, measure.about_the_same)))
            values.append(value)
    return points


def personal_bests(outings: Sequence[Outing]) -> list[Best]:
    """A best that was only equalled stays with its first day."""
    bests = []
    for measure in BEST_MEASURES:
        measured = [(value, outing) for outing in outings if (value := measure.of(outing))]
        if measured:
            value, outing = max(measured, key=lambda pair: pair[0])
            new = outing is outings[-1] and len(measured) > NEW_BEST_AFTER_SESSIONS
            bests.append(Best(measure, outing, value, new))
    return bests
