"""What one player ran in a given time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.arrays import Floats, rolling_mean, runs
from touchline.core.load import power
from touchline.core.span import Span, covered, total_s
from touchline.core.tracks.track import Track

SHORTEST_RUN_S = 1.0
RUN_ENDS_BELOW = 0.9
"""Of its threshold, so that a wobble does not make two runs of one."""
HARD_MS2 = 3.0
SHORTEST_BURST_S = 0.5
HIGH_POWER_WKG = 20


@dataclass(frozen=True)
class Load:
    """A figure is None where it was not measured: without a vest, in poor reception, or at too low a rate."""

    minutes: float
    distance_m: float | None = None
    distance_m_per_min: float | None = None
    top_speed_ms: float | None = None
    zone_distance_m: tuple[float, ...] | None = None
    fast_distance_m: float | None = None
    fast_runs: int | None = None
    sprints: int | None = None
    accelerations: int | None = None
    decelerations: int | None = None
    mean_power_wkg: float | None = None
    high_power_distance_m: float | None = None


def top_speed_ms(track: Track, spans: Sequence[Span]) -> float | None:
    """The highest speed held for half a second in good reception."""
    held_ms = rolling_mean(track.speed_ms, max(1, round(track.rate_hz / 2)))
    candidates_ms = held_ms[track.trusted & covered(spans, track.time_s)]
    return float(candidates_ms.max()) if len(candidates_ms) else None


def measure(track: Track, spans: Sequence[Span], boundaries_ms: Sequence[float]) -> Load:
    minutes = total_s(spans) / 60
    if spans:  # a drill is a small part of a long track
        track = track.between(spans[0].start_s - 2, spans[-1].end_s + 2)
    step_s = track.step_s * covered(spans, track.time_s)
    step_m = track.speed_ms * step_s
    top_ms = top_speed_ms(track, spans)
    # Ground covered in poor reception still counts, but no faster than she surely went.
    sure_ms = np.where(track.trusted, track.speed_ms, np.minimum(track.sure_speed_ms, top_ms or 0))
    zone_m = np.bincount(np.searchsorted(boundaries_ms, sure_ms), step_m, len(boundaries_ms) + 1)
    fast_ms, sprint_ms = boundaries_ms[-2:][0], boundaries_ms[-1]
    sound_s = step_s * track.trusted
    load = Load(
        minutes,
        distance_m=float(step_m.sum()),
        distance_m_per_min=float(60 * step_m.sum() / step_s.sum()) if step_s.any() else None,
        top_speed_ms=top_ms,
        zone_distance_m=tuple(map(float, zone_m)),
        fast_distance_m=float(step_m[sure_ms > fast_ms].sum()),
        fast_runs=_efforts(track.speed_ms, fast_ms, sound_s, SHORTEST_RUN_S),
        sprints=_efforts(track.speed_ms, sprint_ms, sound_s, SHORTEST_RUN_S),
    )
    if step_s.any() and not sound_s.any():
        return replace(load, fast_distance_m=None, fast_runs=None, sprints=None)
    if track.rate_hz < power.LOWEST_RATE_HZ or not sound_s.any():
        return load
    change_ms2 = power.acceleration_ms2(track.time_s, track.speed_ms)
    power_wkg = power.metabolic_power_wkg(track.speed_ms, change_ms2)
    return replace(
        load,
        accelerations=_efforts(change_ms2, HARD_MS2, sound_s, SHORTEST_BURST_S),
        decelerations=_efforts(-change_ms2, HARD_MS2, sound_s, SHORTEST_BURST_S),
        mean_power_wkg=float(np.average(power_wkg, weights=sound_s)),
        high_power_distance_m=float(step_m[(power_wkg > HIGH_POWER_WKG) & track.trusted].sum()),
    )


def _efforts(values: Floats, threshold: float, step_s: Floats, shortest_s: float) -> int:
    above_s = np.r_[0, np.cumsum(step_s * (values > threshold))]
    starts, stops = runs(values > RUN_ENDS_BELOW * threshold).T
    return int((above_s[stops] - above_s[starts] >= 0.95 * shortest_s).sum())
