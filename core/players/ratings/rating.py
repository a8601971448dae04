"""A rating, and the line that says what raised and lowered it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import tanh

from touchline.core.session.session import Kind

MATCH_RATING, MOVEMENT_RATING = "Match rating", "Movement rating"
USUAL = 0.5
LEAST_MINUTES = 5
REASONS = 2
"""The most that a line gives each way."""
NOTICEABLE = 0.12
"""In standard deviations: 0.2 out of ten."""


@dataclass(frozen=True)
class Rating:
    value: float
    """From 0 to 1."""
    line: str

    @property
    def out_of_ten(self) -> str:
        return out_of_ten(self.value)


@dataclass(frozen=True)
class Reason:
    size: float
    """Above 0 if it raised the rating."""
    words: str
    than: str = ""
    """What she was compared with, which two reasons may share."""


@dataclass(frozen=True)
class PastRating:
    session_id: int
    start_s: float
    kind: Kind
    match: Rating | None
    movement: Rating | None


def out_of_ten(value: float) -> str:
    return f"{10 * value:.1f}"


def from_standing(standing: float) -> float:
    """Standard deviations from the usual -> 0..1. One is 0.66, and two are 0.79."""
    return USUAL + tanh(standing / 3) / 2


def rating_from(reasons: list[Reason]) -> Rating:
    """From reasons whose sizes are in standard deviations."""
    return Rating(from_standing(sum(one.size for one in reasons)), line_of(reasons, NOTICEABLE))


def line_of(reasons: Iterable[Reason], least: float) -> str:
    """A reason smaller than `least` is named only if it is the largest of several that add up to that."""
    ranked = sorted(reasons, key=lambda one: -abs(one.size))
    sentences = []
    for sign, verb in ((1, "Raised"), (-1, "Lowered")):
        side = [one for one in ranked if sign * one.size > 0]
        if sum(abs(one.size) for one in side) >= least:
            named = [side[0], *(one for one in side[1:REASONS] if abs(one.size) >= least)]
            sentences.append(f"{verb} by {_listed(named)}.")
    return " ".join(sentences) or "Nothing stood out either way."


def _listed(reasons: list[Reason]) -> str:
    than = reasons[0].than
    if all(one.than == than for one in reasons):
        joint = ", and by " if any(" and " in one.words for one in reasons) else " and "
        return joint.join(one.words for one in reasons) + (than and f" than {than}")
    return ", and by ".join(_listed([one]) for one in reasons)
