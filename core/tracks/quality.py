"""How far a recording's figures can be relied on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from touchline.core.span import Span, covered, total_s
from touchline.core.tracks.track import Track

Grade = Literal["good", "fair", "poor"]
GRADES: tuple[Grade, ...] = ("good", "fair", "poor")


@dataclass(frozen=True)
class Quality:
    grade: Grade
    reason: str
    coverage: float
    """The share of the time that has a position."""
    longest_gap_s: float
    satellites: float | None
    """The median number in use."""


def grade(track: Track, spans: Sequence[Span]) -> Quality:
    """The worst of coverage, gaps, satellites, reception and rate during `spans`, and why."""
    seen = track.take(track.measured & covered(spans, track.time_s))
    if not len(seen):
        return Quality("poor", "No position was recorded.", 0.0, total_s(spans), None)
    coverage = min(1.0, float(seen.step_s.sum()) / max(total_s(spans) - 2 * len(spans), 1))
    gap_s = max(
        float(np.diff(np.r_[span.start_s, seen.between(span.start_s, span.end_s).time_s, span.end_s]).max())
        for span in spans
    )
    counted = seen.satellites[~np.isnan(seen.satellites)]
    satellites = float(np.median(counted)) if len(counted) else None
    weak = 1 - float(seen.trusted.mean())
    faults = [
        (_level(1 - coverage, 0.03, 0.15), f"Positions cover only {coverage:.0%} of the time."),
        (_level(gap_s, 30, 180), f"There is no position for {gap_s:.0f} s in a row."),
        (_level(-(satellites or 99), -7, -5), f"Only {satellites or 0:.0f} satellites were in use."),
        (_level(weak, 0.15, 0.4), f"Reception was weak or jumpy for {weak:.0%} of the time."),
        (_level(1 / track.rate_hz, 1.5, 4), f"There is a fix only every {1 / track.rate_hz:.0f} s."),
    ]
    worst = max(level for level, _ in faults)
    reasons = [reason for level, reason in sorted(faults, key=lambda fault: -fault[0]) if level]
    fine = f"Positions cover {coverage:.0%} of the time" + (
        f", from {satellites:.0f} satellites." if satellites else "."
    )
    return Quality(GRADES[worst], " ".join(reasons) or fine, coverage, gap_s, satellites)


def _level(badness: float, fair_above: float, poor_above: float) -> int:
    return int(badness > fair_above) + int(badness > poor_above)
