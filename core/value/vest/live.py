"""Where our outfield players are at each second, from what was known at that second.

The cleaned track will not do. Its smoother, its spike filter, and the stints and keeper found from it all
look ahead, and a team that walks back to kick off gives a goal away.
"""

from dataclasses import replace

import numpy as np

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, ratio
from touchline.core.fixes import Fixes
from touchline.core.frames import Frames
from touchline.core.geo import heading
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.span import covered
from touchline.core.tactics.team import guarding_goal, points_of
from touchline.core.value.vest.inputs import FASTEST_MS, shifted

RUN_ON_S, LONGEST_HOLD_S = 2.0, 8.0
"""Without a new fix she runs on, then stands, then is missing."""
WELL_INSIDE_M, WELL_OUTSIDE_M, BY_THE_LINE_S = 4.0, 5.0, 30
"""She is playing if she was lately well inside the lines, and is not well outside them."""
WALK_S, WALK_M, LEAST_WALKING, HABIT_S = 5, 4.0, 0.08, 180


def has_fixes(session: Session) -> bool:
    """False for a provider's tracking."""
    return any(one.track.reported for one in session.appearances)


def reported(session: Session, frames: Frames) -> tuple[Points, Points]:
    """(frames, vests) places and Doppler velocities, in the axes of the session's frames."""
    pitch = session.pitch
    vests = np.stack([_latest(one.track.reported, frames.time_s, pitch) for one in session.appearances], -1)
    for period in session.periods:
        if period.attack_bearing_deg is not None and pitch.reversed_by(period.attack_bearing_deg):
            vests[:, covered([period], frames.time_s)] *= -1
    return vests[0], vests[1]


def live_frames(session: Session, frames: Frames) -> Frames:
    """A match's frames again, with a column for each vest. A provider's tracking is taken as it comes."""
    if not has_fixes(session):
        return frames
    places_m = reported(session, frames)[0]
    depth_m = session.pitch.depth_m(places_m)
    walking = np.abs(places_m - shifted(places_m, -WALK_S)) > WALK_M
    opening = np.arange(len(places_m)) - _period_starts(frames.period) < 4 * WALK_S
    worn = _lately(walking | opening[:, None], frames.period, HABIT_S) >= LEAST_WALKING
    inside = (_lately(depth_m > WELL_INSIDE_M, frames.period, BY_THE_LINE_S) > 0) & (
        depth_m > -WELL_OUTSIDE_M
    )
    places_m = np.where(worn & inside, places_m, NOWHERE)
    names = tuple(one.track.name for one in session.appearances)
    return replace(frames, names=names, xy_m=np.stack([places_m.real, places_m.imag], axis=-1))


def outfield_m(frames: Frames) -> Points:
    """Without whoever has lately stood as a keeper does."""
    points_m = points_of(frames.xy_m)
    keeps = _lately(guarding_goal(points_m / frames.length_m), frames.period, HABIT_S) > 0.5
    return np.where(keeps, NOWHERE, points_m)


def _latest(fixes: Fixes | None, time_s: Floats, pitch: Pitch) -> Points:
    if not fixes:
        return np.full((2, len(time_s)), NOWHERE)
    places_m = pitch.locate(pitch.centre.to_metres(fixes.lat_deg, fixes.lon_deg), pitch.centre)
    step_ms = np.diff(places_m, prepend=places_m[0]) / np.diff(fixes.time_s, prepend=-np.inf)
    step_ms[np.abs(step_ms) > FASTEST_MS] = 0
    last = np.searchsorted(fixes.time_s, time_s + 1e-3) - 1
    age_s = np.where(last < 0, np.inf, time_s - fixes.time_s[last])
    now_m = places_m[last] + step_ms[last] * np.clip(age_s, 0, RUN_ON_S)
    doppler_ms = fixes.speed_ms[last] * heading(fixes.course_deg[last] - pitch.bearing_deg + 90)
    return np.where([age_s <= LONGEST_HOLD_S, age_s < 0.5], [now_m, doppler_ms], NOWHERE)


def _period_starts(period: Ints) -> Ints:
    return np.searchsorted(period, period)


def _lately(held: Bools, period: Ints, seconds: int) -> Floats:
    """The share of the last seconds of this period in which something held."""
    stops = np.arange(len(held)) + 1
    starts = np.maximum(stops - seconds, _period_starts(period))
    totals = np.insert(np.cumsum(held, axis=0, dtype=np.float64), 0, 0, axis=0)
    return ratio(totals[stops] - totals[starts], (stops - starts)[:, None])
