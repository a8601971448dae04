"""A provider's tracking as a session, so that it has every figure that vests give."""

import numpy as np

from touchline.core.arrays import Floats, Points, widened
from touchline.core.frames import Frames
from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Appearance, Period, Session
from touchline.core.span import Span, hull
from touchline.core.tracks.clean import FASTEST_HUMAN_MS
from touchline.core.tracks.track import Track
from touchline.core.value.motion import player_motion

NO_PLACE, EAST_DEG = Place(0, 0), 90.0
"""Providers give no place on the globe, so their pitch is laid here, and +x is east."""
DOUBT_S = 2


def provided_session(frames: Frames, source: str) -> Session:
    """Each track's key is `source`, a slash and the player's column."""
    times_s = [np.floor(frames.time_s[frames.period == number]) for number in np.unique(frames.period)]
    periods = tuple(Period(float(one[0]), float(one[-1]) + 1, EAST_DEG) for one in times_s)
    points_m, velocity_ms = player_motion(frames.time_s, frames.xy_m)
    appearances = []
    for column, name in enumerate(frames.names):
        seen = ~np.isnan(points_m[:, column])
        path = frames.time_s[seen], points_m[seen, column], np.abs(velocity_ms[seen, column])
        track = _track(name, f"{source}/{column}", *path)
        parts = (track.between(period.start_s, period.end_s).time_s for period in periods)
        stints = tuple(Span(float(part[0]), float(part[-1])) for part in parts if len(part) > 1)
        appearances.append(Appearance(track, stints))
    pitch = Pitch(NO_PLACE, EAST_DEG, frames.length_m, frames.width_m, "provider")
    return Session("match", hull(periods), pitch, periods, tuple(appearances))


def _track(name: str, key: str, time_s: Floats, points_m: Points, speed_ms: Floats) -> Track:
    """No record is set near a jump, which is a mistaken identity, or at the edge of a camera's view."""
    steps_s, unknown = np.diff(time_s), np.full(len(time_s), np.nan)
    rate_hz = max(1.0, round(1 / float(np.median(steps_s)), 2)) if len(steps_s) else 1.0
    doubtful = np.ones(len(time_s), dtype=bool)
    doubtful[1:] = (np.abs(np.diff(points_m)) > FASTEST_HUMAN_MS * steps_s) | (steps_s > 1.5 / rate_hz)
    return Track(
        name,
        key,
        rate_hz,
        time_s,
        *NO_PLACE.to_degrees(points_m),
        speed_ms=speed_ms,
        sure_speed_ms=speed_ms,
        measured=np.ones(len(time_s), dtype=bool),
        trusted=~widened(doubtful, round(DOUBT_S * rate_hz)),
        satellites=unknown,
        hdop=unknown,
        marks_s=np.empty(0),
        dated=True,
    )
