"""Two squads in vests that played each other: telling them apart, and joining their sessions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from touchline.core.arrays import Bools, Floats, mean_where, rolling_mean, runs
from touchline.core.frames import Frames
from touchline.core.session.framing import to_frames
from touchline.core.session.known import same_pitch
from touchline.core.session.play import FEWEST_PLAYERS
from touchline.core.session.session import Session
from touchline.core.session.squad import Squad
from touchline.core.session.teams import IN_STEP, nearness_m
from touchline.core.session.wearers import participants
from touchline.core.session.whistles import MOVING_MS, STANDING_MS

SETTLING_S = 300
"""Long enough after a kick-off to show each player's usual place."""
AGREEMENT = 0.75
MOST_SUBSTITUTES = 16
NEARNESS_WEIGHT = 0.4
"""Beside the variance of the difference in head count."""


def split_rivals(squad: Squad) -> list[Squad]:
    """The two squads, if they lined up in opposite halves and later changed ends; else nothing."""
    playing = (squad.in_step(121) > IN_STEP) & (rolling_mean(squad.busy, 121) > 0.4)
    line_ups = np.array(list(_line_ups(squad, playing))).reshape(-1, len(squad.tracks))
    sides = np.sign(line_ups)
    agreeing, shared = sides @ sides.T, np.abs(sides) @ np.abs(sides).T
    reversed_by = np.where(agreeing <= -AGREEMENT * np.maximum(shared, 2 * FEWEST_PLAYERS), -agreeing, 0)
    if not reversed_by.any():
        return []
    before, after = np.unravel_index(reversed_by.argmax(), reversed_by.shape)
    side = np.sign(line_ups[before] - line_ups[after])
    if (side == 0).sum() > MOST_SUBSTITUTES:
        return []
    side = _with_substitutes(squad, side, playing)
    return [squad.only(np.flatnonzero(side == one)) for one in (1, -1)]


def _with_substitutes(squad: Squad, side: Floats, playing: Bools) -> Floats:
    """The rest go where they keep the two head counts steadiest, and to the squad that they stayed near."""
    choices = np.array(list(product(*([one] if one else [1, -1] for one in side))))
    heads = playing.sum(axis=1)
    # In a warm-up the substitutes run too, so count only while as many run as usually do.
    live = playing[np.abs(heads - np.median(heads[heads >= FEWEST_PLAYERS])) <= 1]
    unsteady = ((choices @ np.cov(live.T)) * choices).sum(axis=1)
    first_m, second_m = (np.clip(nearness_m(squad, np.flatnonzero(side == one)), 1, 99) for one in (1, -1))
    return np.asarray(choices[np.argmin(unsteady + NEARNESS_WEIGHT * choices @ np.log(first_m / second_m))])


def _line_ups(squad: Squad, playing: Bools) -> Iterator[Floats]:
    """For each kick-off with a squad in each half: a score whose sign is the way that each attacks.

    Those who stood deep are told by their half, and those on the halfway line by the way they went.
    """
    flow_ms = np.where(squad.busy, squad.velocity_ms, 0).sum(axis=1)
    along_m = (squad.places_m * np.exp(-0.5j * np.angle((flow_ms**2).sum()))).real
    speed_ms = mean_where(squad.speed_ms, ~np.isnan(squad.speed_ms), axis=1)
    still = rolling_mean(speed_ms, 5) < STANDING_MS
    centre_m = mean_where(along_m.ravel(), playing.ravel(), axis=0)
    for row in runs(still)[:, 1] - 3:
        after = slice(row, row + SETTLING_S)
        on = (
            playing[row : row + 90].any(axis=0)
            & (playing[after].mean(axis=0) > 0.3)
            & ~np.isnan(along_m[row])
        )
        if on.sum() < 2 * FEWEST_PLAYERS or np.nanmean(squad.speed_ms[row + 3 : row + 16, on]) < MOVING_MS:
            continue
        later_m = along_m[after, on]
        usual_m = np.nanmean(later_m - mean_where(later_m, ~np.isnan(later_m), axis=1)[:, None], axis=0)
        stood_m = along_m[row, on] - along_m[row, on].mean()
        central = abs(along_m[row, on].mean() - centre_m) < 0.7 * stood_m.std()
        if central and _face_each_other(stood_m, usual_m):
            moved_m = np.zeros(len(on))
            moved_m[on] = usual_m - 2 * stood_m
            yield moved_m


def _face_each_other(stood_m: Floats, usual_m: Floats) -> bool:
    """Two squads stand apart at a kick-off, and then each one's forwards pass the other's."""
    up = usual_m > 2 * stood_m
    if abs(up.mean() - 0.5) > 0.2:
        return False
    behind_before, behind_later = ((x_m[up, None] < x_m[~up]).mean() for x_m in (stood_m, usual_m))
    return bool(behind_before > 0.9 and behind_later < 0.8)


def rival_of(ours: Session, others: Iterable[Session]) -> Session | None:
    """The match that was on the same pitch at the same time, attacking the other way."""

    def opposes(theirs: Session) -> bool:
        against_s = sum(
            one.overlap_s(other)
            for one in ours.periods
            for other in theirs.periods
            if one.attack_bearing_deg is not None
            and other.attack_bearing_deg is not None
            and np.cos(np.radians(one.attack_bearing_deg - other.attack_bearing_deg)) < 0
        )
        shorter_s = min(ours.span.duration_s, theirs.span.duration_s)
        return against_s > shorter_s / 2 and same_pitch(ours.pitch, theirs.pitch)

    return next(filter(opposes, others), None)


def join_squads(ours: Session, theirs: Session) -> Frames:
    """Our frames, with their players as opponents, on our pitch and in our periods."""
    theirs = replace(theirs, pitch=ours.pitch, periods=ours.periods)
    frames, opponents = (to_frames(session, participants(session, ())) for session in (ours, theirs))
    return replace(frames, opponents_xy_m=opponents.xy_m)
