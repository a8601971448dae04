"""Regrouping recordings into one for each time that a vest was taken out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from touchline.core.fixes import Fixes, concatenated
from touchline.core.geo import offset_m
from touchline.core.tracks.clean import clean
from touchline.core.tracks.track import Track

LONGEST_PAUSE_S = 2 * 3600
SAME_DEVICE_M = 1.0


def clean_tracks(recordings: Iterable[Fixes]) -> list[Track]:
    """Join each vest's recordings across restarts, cut them where it was off for hours, and clean them."""
    by_vest: dict[str, list[Fixes]] = defaultdict(list)
    for fixes in told_apart(recordings):
        by_vest[fixes.key].append(fixes)
    # In a fixed order, so that rounding never depends on how the recordings arrived.
    tracks = (clean(outing) for key in sorted(by_vest) for outing in _regrouped(by_vest[key]))
    return [track for track in tracks if track]


def told_apart(recordings: Iterable[Fixes]) -> Iterator[Fixes]:
    """Number namesakes that cannot be one vest, since every logger of one make may call its file the same."""
    by_vest: dict[str, list[Fixes]] = defaultdict(list)
    for original in filter(len, recordings):
        fixes, number = original, 1
        while any(_elsewhere(fixes, other) for other in by_vest[fixes.key]):
            number += 1
            fixes = replace(original, name=f"{original.name} ({number})", device=None)
        by_vest[fixes.key].append(fixes)
        yield fixes


def _elsewhere(one: Fixes, other: Fixes) -> bool:
    """Whether the two were ever recording at once in different places."""
    other = other.take(np.argsort(other.time_s))
    nearest = np.minimum(np.searchsorted(other.time_s, one.time_s), len(other) - 1)
    together = np.abs(other.time_s[nearest] - one.time_s) < 1
    if together.sum() < 3:
        return False
    one, other = one.take(together), other.take(nearest[together])
    apart_m = np.abs(offset_m(one.lat_deg, one.lon_deg, other.lat_deg, other.lon_deg))
    return bool(np.median(apart_m) > SAME_DEVICE_M)


def _regrouped(parts: list[Fixes]) -> list[Fixes]:
    whole = concatenated(parts)
    source = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    order = np.argsort(whole.time_s, kind="stable")
    pauses = np.flatnonzero(np.diff(whole.time_s[order]) > LONGEST_PAUSE_S) + 1
    found = []
    for chosen in np.split(order, pauses):
        main = parts[np.bincount(source[chosen]).argmax()]
        found.append(replace(whole.take(chosen), name=main.name, dated=main.dated))
    return found
