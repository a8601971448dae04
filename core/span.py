"""Stretches of time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from touchline.core.arrays import Bools, Floats


@dataclass(frozen=True)
class Span:
    """From `start_s` up to `end_s`, in UTC seconds since 1970."""

    start_s: float
    end_s: float

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s

    def overlap_s(self, other: "Span") -> float:
        return max(0.0, min(self.end_s, other.end_s) - max(self.start_s, other.start_s))

    def holds(self, other: "Span") -> bool:
        return self.start_s <= other.start_s and other.end_s <= self.end_s

    def padded(self, by_s: float) -> "Span":
        return Span(self.start_s - by_s, self.end_s + by_s)


ALWAYS = Span(-np.inf, np.inf)


def total_s(spans: Iterable[Span]) -> float:
    return sum(span.duration_s for span in spans)


def hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*((span.start_s, span.end_s) for span in spans), strict=True)
    return Span(min(starts), max(ends))


def covered(spans: Iterable[Span], time_s: Floats) -> Bools:
    """Which of the rising times fall in any span."""
    inside = np.zeros(len(time_s), dtype=bool)
    for span in spans:
        inside[np.searchsorted(time_s, span.start_s) : np.searchsorted(time_s, span.end_s)] = True
    return inside


def within(spans: Iterable[Span], limit: Span) -> tuple[Span, ...]:
    """The parts of the spans that lie inside `limit`."""
    return tuple(
        Span(max(span.start_s, limit.start_s), min(span.end_s, limit.end_s))
        for span in spans
        if span.overlap_s(limit)
    )


def inside(spans: Sequence[Span], limits: Iterable[Span]) -> tuple[Span, ...]:
    """The parts of the spans that lie inside each of the limits in turn."""
    return tuple(part for limit in limits for part in within(spans, limit))


def without(spans: Iterable[Span], removed: Span) -> tuple[Span, ...]:
    """The parts of the spans that lie outside `removed`."""
    sides = (Span(-np.inf, removed.start_s), Span(removed.end_s, np.inf))
    return tuple(part for span in spans for side in sides for part in within([span], side))


def apart_from(spans: Iterable[Span], removed: Iterable[Span]) -> tuple[Span, ...]:
    """The parts of the spans that lie outside all of `removed`."""
    return reduce(without, removed, tuple(spans))


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch made one."""
    found: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start_s):
        if found and span.start_s <= found[-1].end_s:
            found[-1] = hull([found[-1], span])
        else:
            found.append(span)
    return found
