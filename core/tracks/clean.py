"""From what a receiver reported to where its wearer went."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import median_filter

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, rolling_mean, widened
from touchline.core.fixes import Fixes
from touchline.core.geo import heading, moved, offset_m
from touchline.core.tracks.smoother import DOPPLER_NOISE_MS, smooth
from touchline.core.tracks.spikes import find_spikes
from touchline.core.tracks.track import LONGEST_STEP_S, Track

FEWEST_FIXES = 5
SHORTEST_STEP_S = 0.04
LONGEST_BRIDGE_S = 60
DROPOUT_S = 3.5
FEWEST_SATELLITES = 5
WORST_HDOP = 2.5
FASTEST_HUMAN_MS = 11.0
USUAL_SCATTER_M = 0.22
WORST_SCATTER_M = 0.6
WANDER_M = 6
RESTING_MS = 0.3


def clean(fixes: Fixes) -> Track | None:
    """Reject spikes, then fuse position with Doppler velocity. None if too few fixes are sound."""
    fixes = _in_order(fixes)
    if len(fixes) < FEWEST_FIXES:
        return None
    rate_hz = 1 / float(np.median(np.diff(fixes.time_s)))
    fixes = _without_false_doppler(fixes)
    spikes = find_spikes(fixes.time_s, _unrolled(fixes.lat_deg, fixes.lon_deg), _doppler(fixes))
    if (~spikes).sum() < FEWEST_FIXES:
        return None
    scatter_m, per_second = _scatter_m(fixes), int(np.ceil(rate_hz))
    poor = (fixes.satellites < FEWEST_SATELLITES) | (fixes.hdop > WORST_HDOP)
    poor |= widened(spikes, per_second) | widened(scatter_m > WORST_SCATTER_M, 10 * per_second)
    return replace(_fused(fixes.take(~spikes), scatter_m[~spikes], poor[~spikes], rate_hz), reported=fixes)


def _fused(fixes: Fixes, scatter_m: Floats, poor: Bools, rate_hz: float) -> Track:
    time_s, earlier, is_fix = _with_bridges(fixes.time_s)
    lat_deg = np.interp(time_s, fixes.time_s, fixes.lat_deg)
    lon_deg = np.interp(time_s, fixes.time_s, np.unwrap(fixes.lon_deg, period=360))
    path_m = _unrolled(lat_deg, lon_deg)
    # Errors within a second are far from independent, so a faster receiver is not believed more. That also
    # makes distances comparable between rates.
    noise_m = scatter_m[earlier] * np.sqrt(max(rate_hz, 1))
    seen_m = np.where(is_fix, path_m, NOWHERE)
    doppler_ms = np.where(is_fix, _doppler(fixes)[earlier], NOWHERE)
    reported_ms = np.where(is_fix, fixes.speed_ms[earlier], np.nan)
    no_course = np.isnan(doppler_ms) & ~np.isnan(reported_ms)
    if no_course.any():
        direction = np.exp(1j * np.angle(smooth(time_s, seen_m, doppler_ms, noise_m).velocity_ms))
        doppler_ms = np.where(no_course, reported_ms * direction, doppler_ms)
    fused = smooth(time_s, seen_m, doppler_ms, noise_m)
    speed_ms = _speed_ms(fused.velocity_ms, rate_hz)
    gap_s = np.diff(fixes.time_s, append=fixes.time_s[-1])[earlier]
    # A watch that saves power records at long, uneven steps, which are not dropouts.
    measured = is_fix | (gap_s <= max(DROPOUT_S, 1.5 * np.quantile(np.diff(fixes.time_s), 0.9)))
    doubtful = ~measured | ~fused.consistent | (speed_ms > FASTEST_HUMAN_MS)
    trusted = ~poor[earlier] & ~widened(doubtful, int(np.ceil(rate_hz)))
    return Track(
        fixes.name,
        fixes.key,
        rate_hz,
        time_s,
        *moved(lat_deg, lon_deg, fused.path_m - path_m),
        speed_ms=speed_ms,
        sure_speed_ms=np.where(
            poor[earlier], np.minimum(speed_ms, _progress_ms(time_s, fused.path_m)), speed_ms
        ),
        measured=measured,
        trusted=trusted,
        satellites=fixes.satellites[earlier],
        hdop=fixes.hdop[earlier],
        marks_s=fixes.marks_s,
        dated=fixes.dated,
    )


def _speed_ms(velocity_ms: Points, rate_hz: float) -> Floats:
    """Noise only ever adds to a speed. Left in, it would cover 15 m for each minute on the bench."""
    speed_ms = np.sqrt(np.maximum(np.abs(velocity_ms) ** 2 - DOPPLER_NOISE_MS**2, 0))
    resting = rolling_mean(speed_ms, round(45 * max(rate_hz, 1))) < RESTING_MS
    return np.where(resting & (speed_ms < 2 * RESTING_MS), 0, speed_ms)


def _progress_ms(time_s: Floats, path_m: Points) -> Floats:
    """Speed over a quarter of a minute, less what a fix wanders in that time indoors."""
    moved_m: Floats = np.abs(
        np.interp(time_s + 7.5, time_s, path_m) - np.interp(time_s - 7.5, time_s, path_m)
    )
    return np.maximum(moved_m - WANDER_M, 0) / 15


def _in_order(fixes: Fixes) -> Fixes:
    """Sorted, without repeated times, which would give infinite speeds."""
    _, first = np.unique(np.round(fixes.time_s / SHORTEST_STEP_S), return_index=True)
    return fixes.take(first)


def _unrolled(lat_deg: Floats, lon_deg: Floats) -> Points:
    """The path in metres, step by step, so that its scale holds however far the vest travelled."""
    path_m: Points = np.r_[0, np.cumsum(offset_m(lat_deg[:-1], lon_deg[:-1], lat_deg[1:], lon_deg[1:]))]
    return path_m


def _doppler(fixes: Fixes) -> Points:
    return fixes.speed_ms * heading(fixes.course_deg)


def _without_false_doppler(fixes: Fixes) -> Fixes:
    """Drop a speed or course that the positions contradict throughout, such as a column of zeros."""
    sample = _each_second(fixes)
    path_m = _unrolled(sample.lat_deg, sample.lon_deg)
    velocity_ms = (path_m[2:] - path_m[:-2]) / (sample.time_s[2:] - sample.time_s[:-2])
    moving = np.abs(velocity_ms) > 1.5
    speed_ratio = sample.speed_ms[1:-1][moving] / np.abs(velocity_ms[moving])
    course_error_deg = np.angle(
        heading(sample.course_deg[1:-1][moving]) * velocity_ms[moving].conj(), deg=True
    )
    unknown = np.full(len(fixes), np.nan)
    if _mostly((speed_ratio < 0.6) | (speed_ratio > 1.7)) and not _mostly(_erratic(velocity_ms)[moving]):
        fixes = replace(fixes, speed_ms=unknown)
    if _mostly(np.abs(course_error_deg) > 60):
        fixes = replace(fixes, course_deg=unknown)
    return fixes


def _erratic(velocity_ms: Points) -> Bools:
    """Indoors a receiver's position wanders to and fro while its speed rightly says that it lies still."""
    return np.abs(np.diff(velocity_ms, prepend=velocity_ms[:1])) > 0.6 * np.abs(velocity_ms)


def _mostly(evidence: Bools) -> bool:
    return len(evidence) >= 30 and bool(evidence.mean() > 0.6)


def _with_bridges(fix_times_s: Floats) -> tuple[Floats, Ints, Bools]:
    """Times with longer steps divided into seconds, the fix at or before each, and which are fixes."""
    step_s = np.diff(fix_times_s, append=fix_times_s[-1])
    parts = np.where((step_s > LONGEST_STEP_S) & (step_s <= LONGEST_BRIDGE_S), np.round(step_s), 1).astype(
        int
    )
    earlier = np.repeat(np.arange(len(parts)), parts)
    part = np.arange(len(earlier)) - (np.cumsum(parts) - parts)[earlier]
    return fix_times_s[earlier] + part * (step_s / parts)[earlier], earlier, part == 0


def _scatter_m(fixes: Fixes) -> Floats:
    """How far fixes scatter about the path around each fix, along each axis.

    Third differences of fixes a second apart hold little of a player's movement. Of white noise they hold
    sqrt(20) times the deviation, and their length has a median 1.18 times that.
    """
    sample = _each_second(fixes)
    regular = sample.time_s[3:] - sample.time_s[:-3] < 3.5
    if not regular.any():
        return np.full(len(fixes), USUAL_SCATTER_M)
    jerk_m = np.abs(np.diff(_unrolled(sample.lat_deg, sample.lon_deg), 3))[regular]
    scatter_m = median_filter(jerk_m, 41, mode="mirror") / (1.18 * np.sqrt(20))
    believed_m: Floats = np.maximum(0.8 * scatter_m, USUAL_SCATTER_M)
    return np.interp(fixes.time_s, sample.time_s[1:-2][regular], believed_m)


def _each_second(fixes: Fixes) -> Fixes:
    return fixes.take(np.unique(np.floor(fixes.time_s), return_index=True)[1])
