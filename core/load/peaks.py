"""The hardest few minutes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.core.span import Span
from touchline.core.tracks.track import Track

WINDOWS_MIN = (1, 3, 5, 10)


@dataclass(frozen=True)
class Peak:
    window_min: int
    distance_m_per_min: float
    start_s: float


def rolling_peaks(track: Track, spans: Sequence[Span]) -> tuple[Peak, ...]:
    """For each window that fits inside a span, the most distance covered in it, starting at any second."""
    best: dict[int, Peak] = {}
    for span in spans:
        part = track.between(span.start_s, span.end_s)
        if not len(part):
            continue
        seconds_s = np.arange(span.start_s, span.end_s + 0.5)
        so_far_m = np.interp(seconds_s, part.time_s, np.cumsum(part.speed_ms * part.step_s))
        for window_min in WINDOWS_MIN:
            window_m = so_far_m[60 * window_min :] - so_far_m[: -60 * window_min]
            if not len(window_m):
                break
            peak = Peak(window_min, float(window_m.max() / window_min), float(seconds_s[window_m.argmax()]))
            if window_min not in best or peak.distance_m_per_min > best[window_min].distance_m_per_min:
                best[window_min] = peak
    return tuple(best.values())
