"""Finding where and when there was football, and dropping everything else that a vest recorded."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d

from touchline.core.arrays import Bools, Floats, Ints, joined_runs, mask_of, rolling_mean, runs
from touchline.core.geo import Place
from touchline.core.session.squad import RUNNING_MS, Squad
from touchline.core.span import Span, covered, hull
from touchline.core.tracks.clean import FASTEST_HUMAN_MS
from touchline.core.tracks.track import Track

VENUE_M = 160
"""Running further apart than this is at different venues, and running that ranges further is a journey."""
MARGIN_M = 30
"""The bench and the huddle are this near to the running."""
LEAST_RUNNING_S = 60
LEAST_RANGE_M = 15
LEAST_CROSSINGS = 3
LONGEST_REST_S = 30 * 60
LONGEST_LONE_REST_S = 2 * 3600
"""A lone substitute may sit out most of a match."""


@dataclass(frozen=True, eq=False)
class _Bout:
    """One vest's run of minutes with running in them."""

    track: Track
    span: Span
    place: Place
    running_s: float


@dataclass(eq=False)
class _Visit:
    place: Place
    span: Span
    bouts: list[_Bout] = field(default_factory=list)

    @property
    def runners(self) -> set[Track]:
        return {bout.track for bout in self.bouts}


def find_visits(tracks: Sequence[Track]) -> Iterator[Squad]:
    """For each stay at a place with sustained running, every vest that was there, cut down to the venue."""
    tracks = [track.take(~_in_vehicle(track)) for track in tracks]
    bouts = sorted((bout for track in tracks for bout in _bouts(track)), key=lambda bout: bout.span.start_s)
    visits = [visit for visit in _grouped(bouts) if _sustained(visit)]
    in_company = {track for visit in visits if len(visit.runners) > 1 for track in visit.runners}
    for visit in visits:
        # A vest that went home switched on must not make a venue of its wearer's garden.
        if len(visit.runners) > 1 or not visit.runners & in_company:
            yield from _at_venue(visit, tracks)


def liveliest_stay(tracks: Sequence[Track], vests: Collection[str], span: Span) -> Iterator[Squad]:
    """For a session with too little running to be found: the place where those vests moved most on foot,
    and every vest that was there.
    """
    during = (track.between(span.start_s, span.end_s) for track in tracks)
    on_foot = [track.take(~_in_vehicle(track)) for track in during if len(track) > 1]
    theirs = [track for track in on_foot if track.key in vests and len(track) > 1]
    if not theirs:
        return
    start = theirs[0].start
    places_m = np.concatenate([start.to_metres(track.lat_deg, track.lon_deg) for track in theirs])
    # Standing counts a little, so that a vest which never moved has a place too.
    weight = np.concatenate([(track.sure_speed_ms**2 + 1e-3) * track.step_s for track in theirs]) + 1e-9
    candidates_m = places_m[:: len(places_m) // 200 + 1]
    near = max(
        (np.abs(places_m - at_m) < VENUE_M / 2 for at_m in candidates_m), key=lambda near: weight @ near
    )
    place = start.shifted(complex(np.average(places_m[near], weights=weight[near])))
    here = (
        track.take(np.abs(place.to_metres(track.lat_deg, track.lon_deg)) < VENUE_M / 2) for track in on_foot
    )
    if present := [track for track in here if track.step_s.sum() >= (1 if track.key in vests else 60)]:
        yield Squad.of(present, place, hull(track.span for track in present))


def _in_vehicle(track: Track) -> Bools:
    """Whole stretches of movement that were at some point too fast, or fast for too long, for a runner."""
    per_second = max(1.0, track.rate_hz)
    too_fast = rolling_mean(track.speed_ms, round(5 * per_second)) > FASTEST_HUMAN_MS
    too_fast |= rolling_mean(track.speed_ms, round(45 * per_second)) > 7.5
    moves = runs(track.speed_ms > 1)
    fast_so_far = np.r_[0, np.cumsum(too_fast)]
    return mask_of(moves[fast_so_far[moves[:, 1]] > fast_so_far[moves[:, 0]]], len(track))


def _bouts(track: Track) -> Iterator[_Bout]:
    if not len(track):
        return
    minute = ((track.time_s - track.time_s[0]) // 60).astype(np.int64)
    running = _running(track)
    running_s = np.bincount(minute, track.step_s * running)
    for start, stop in joined_runs((running_s >= 3) & _confined(track, minute), apart=3):
        runner = track.take(running & (minute >= start) & (minute < stop))
        centre = runner.start.shifted(complex(runner.start.to_metres(runner.lat_deg, runner.lon_deg).mean()))
        span = Span(float(runner.time_s[0]), float(runner.time_s[-1]))
        yield _Bout(track, span, centre, float(running_s[start:stop].sum()))


def _running(track: Track) -> Bools:
    return (track.sure_speed_ms > RUNNING_MS) & track.measured


def _confined(track: Track, minute: Ints) -> Bools:
    """Minutes around which the vest went to and fro, as on a pitch, and not along, as on a road."""
    path_m = track.start.to_metres(track.lat_deg, track.lon_deg)
    seen, first = np.unique(minute, return_index=True)

    def extent_m(along_m: Floats) -> Floats:
        low, high = np.full(seen[-1] + 1, np.inf), np.full(seen[-1] + 1, -np.inf)
        low[seen], high[seen] = np.minimum.reduceat(along_m, first), np.maximum.reduceat(along_m, first)
        extent: Floats = maximum_filter1d(high, 7) - minimum_filter1d(low, 7)
        return extent

    range_m = np.hypot(extent_m(path_m.real), extent_m(path_m.imag))
    covered_m = np.convolve(np.bincount(minute, track.step_s * track.speed_ms), np.ones(7))[3:-3]
    too_short_to_turn = len(seen) < 3
    return (range_m < 1.25 * VENUE_M) & ((covered_m > 1.6 * range_m) | too_short_to_turn)


def _grouped(bouts: list[_Bout]) -> list[_Visit]:
    visits: list[_Visit] = []
    for bout in bouts:
        visit = next((visit for visit in reversed(visits) if _belongs(bout, visit)), None)
        if visit is None:
            visits.append(visit := _Visit(bout.place, bout.span))
        visit.bouts.append(bout)
        visit.span = hull([visit.span, bout.span])
    return visits


def _belongs(bout: _Bout, visit: _Visit) -> bool:
    rest_s = bout.span.start_s - visit.span.end_s
    if rest_s > LONGEST_LONE_REST_S or (rest_s > LONGEST_REST_S and visit.runners != {bout.track}):
        return False
    return any(abs(other.place.offset_of(bout.place)) < VENUE_M for other in visit.bouts)


def _sustained(visit: _Visit) -> bool:
    recorded_s = sum(track.time_s[-1] - track.time_s[0] for track in visit.runners)
    return bool(sum(bout.running_s for bout in visit.bouts) >= min(LEAST_RUNNING_S, 0.05 * recorded_s))


def _at_venue(visit: _Visit, tracks: Sequence[Track]) -> Iterator[Squad]:
    ran = [
        bout.track.take(_running(bout.track) & covered([bout.span], bout.track.time_s))
        for bout in visit.bouts
    ]
    ran_m = np.concatenate([visit.place.to_metres(track.lat_deg, track.lon_deg) for track in ran])
    if not len(ran_m):
        return
    low_m, high_m = np.quantile(np.column_stack([ran_m.real, ran_m.imag]), [0.001, 0.999], axis=0)
    range_m, ran_far_m = np.hypot(*(high_m - low_m)), sum(track.speed_ms @ track.step_s for track in ran)
    # The first or last minute of a journey stays in one place too, but crosses it only once.
    if range_m < LEAST_RANGE_M or ran_far_m < LEAST_CROSSINGS * range_m:
        return
    stay = visit.span.padded(LONGEST_REST_S if len(visit.runners) == 1 else LONGEST_REST_S / 2)
    present = []
    for track in tracks:
        during = track.between(stay.start_s, stay.end_s)
        places_m = visit.place.to_metres(during.lat_deg, during.lon_deg)
        xy_m = np.column_stack([places_m.real, places_m.imag])
        here = during.take(np.all((xy_m > low_m - MARGIN_M) & (xy_m < high_m + MARGIN_M), axis=1))
        if track in visit.runners or here.step_s.sum() > visit.span.duration_s / 10:
            present.append(here)
    yield Squad.of(present, visit.place, hull(track.span for track in present))
