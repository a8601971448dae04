"""What exports and loggers do to a track's rows, undone where that is safe and refused where not."""

from dataclasses import replace

import numpy as np

from touchline.core.arrays import Floats, runs
from touchline.core.fixes import Fixes
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.rows import NO_FIX, Notes, distance_m, fix_lost
from touchline.core.readers.tables.clock import NO_SECONDS

MAX_FIX_HZ = 25
JUMP_M = 1000
JUMP_MS = 100
APART_M = 4
ZIGZAG_MS = 50

_MIXED = (
    "it has different positions for the same times, as if several players were mixed. "
    "Add a column named 'player', or save one file for each."
)


def _steps_m(fixes: Fixes) -> Floats:
    return distance_m(fixes.take(slice(None, -1)), fixes.take(slice(1, None)))


def check_one_wearer(fixes: Fixes) -> None:
    """Sorted rows of two people zigzag between them at speeds that no one reaches."""
    step_s, step_m = np.diff(fixes.time_s), _steps_m(fixes)
    if len(fixes) > 3 and np.mean(step_s == 0) > 0.5 and not (fixes.time_s % 60).any():
        raise UnreadableFile(NO_SECONDS)
    leaps = step_m > APART_M + step_s * ZIGZAG_MS
    if leaps.sum() > max(5, 0.3 * len(fixes)):
        raise UnreadableFile(_MIXED)


def with_fractions(fixes: Fixes, notes: Notes) -> Fixes:
    """Spread fixes evenly through their second, if the export kept only whole seconds."""
    if len(fixes) < 4 or (fixes.time_s % 1).any():
        return fixes
    _, first, which, counts = np.unique(
        fixes.time_s, return_index=True, return_inverse=True, return_counts=True
    )
    rate = np.percentile(counts, 50, method="higher")
    if rate < 2 or not _steps_m(fixes)[np.diff(which) == 0].any():
        return fixes
    rank = np.arange(len(fixes)) - first[which]
    rank[: counts[0]] += max(rate - counts[0], 0)
    notes.say("The times are in whole seconds; the fixes of each second are spread evenly through it.")
    return replace(fixes, time_s=fixes.time_s + np.round(rank / np.maximum(counts, rate)[which], 3))


def without_padding(fixes: Fixes, notes: Notes) -> Fixes:
    """Exports at an accelerometer's rate repeat each fix until the next. Keep the first of each."""
    if len(fixes) < 10:
        return fixes
    step_s, moved = np.diff(fixes.time_s), _steps_m(fixes) > 0
    if np.mean(step_s[step_s < 1] if (step_s < 1).any() else 1) > 1 / MAX_FIX_HZ or moved.mean() > 0.4:
        return fixes
    new = np.concatenate([[True], moved | (step_s >= 0.1)])
    since_s = fixes.time_s - np.maximum.accumulate(np.where(new, fixes.time_s, -np.inf))
    # Someone standing still repeats a position too: that keeps ten fixes a second.
    keep = new | (np.diff(np.floor(since_s * 10 + 0.01), prepend=0) > 0)
    notes.drop("that only repeat a fix", ~keep)
    return fixes.take(keep)


def without_frozen_places(fixes: Fixes, notes: Notes) -> Fixes:
    """Without a fix the A9G repeats some far-off place, then leaps to the true one."""
    step_m = _steps_m(fixes)
    leap = step_m > JUMP_M + JUMP_MS * np.diff(fixes.time_s)
    edge = np.concatenate([[True], leap, [True]])
    keep = np.ones(len(fixes), dtype=bool)
    for start, stop in runs(step_m == 0):
        keep[start : stop + 1] = not (edge[start] and edge[stop + 1])
    if not keep.any():
        return fixes
    notes.drop(NO_FIX, fix_lost(keep))
    return fixes.take(keep)
