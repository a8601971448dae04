"""How hard a squad worked through its stay: the backdrop against which times are corrected."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Floats, Points, mean_where, rolling_mean
from touchline.core.session.session import Session
from touchline.core.session.squad import Squad
from touchline.core.span import Span, covered

SMOOTHED_OVER_S = 11


@dataclass(frozen=True, eq=False)
class Activity:
    span: Span
    """The arrays of speeds have a value for each of its seconds."""
    squad_speed_ms: Floats
    speed_ms: Mapping[str, Floats]
    """By vest; NaN where it has no position."""
    places_m: Points
    """Where they ran in the time that counts, as east + i north of the pitch's centre."""


def activity_of(session: Session, squad: Squad | None = None) -> Activity:
    """`squad` is the session's vests over a longer time than the session itself holds."""
    centre = session.pitch.centre
    squad = squad or Squad.of([one.track for one in session.appearances], centre, session.span)
    seen = ~np.isnan(squad.speed_ms)
    speed_ms = np.where(seen, rolling_mean(squad.speed_ms, SMOOTHED_OVER_S), np.nan)
    active = squad.busy & covered(session.counted, squad.time_s)[:, None]
    return Activity(
        squad.span(0, len(squad)),
        np.nan_to_num(mean_where(speed_ms, seen, axis=1)),
        {track.key: speed_ms[:, vest] for vest, track in enumerate(squad.tracks)},
        squad.places_m[active if active.any() else seen] - squad.origin.offset_of(centre),
    )
