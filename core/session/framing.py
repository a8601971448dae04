"""A session as `Frames`."""

from collections.abc import Sequence

import numpy as np

from touchline.core.arrays import NOWHERE
from touchline.core.frames import Frames
from touchline.core.session.session import Period, Session
from touchline.core.session.wearers import Participant
from touchline.core.span import covered


def to_frames(session: Session, people: Sequence[Participant]) -> Frames:
    """A frame a second: a match's periods, each turned to attack +x, or the whole of a training session."""
    pitch = session.pitch
    periods = (
        session.periods if session.kind == "match" else (Period(session.span.start_s, session.span.end_s),)
    )
    seconds_s = [np.arange(np.ceil(period.start_s), period.end_s) for period in periods]
    time_s = np.concatenate(seconds_s)
    period_of = np.repeat(np.arange(len(periods)), [len(seconds) for seconds in seconds_s])
    turned = np.array(
        [
            period.attack_bearing_deg is not None and pitch.reversed_by(period.attack_bearing_deg)
            for period in periods
        ]
    )
    located_m = np.full((len(time_s), len(people)), NOWHERE)
    for column, person in enumerate(people):
        on = covered(person.stints, time_s)
        places_m = person.track.take(person.track.measured).places_at(time_s[on], pitch.centre)
        located_m[on, column] = pitch.locate(places_m, pitch.centre)
    located_m[turned[period_of]] *= -1
    xy_m = np.stack([located_m.real, located_m.imag], axis=-1)
    return Frames(
        time_s, period_of, tuple(person.name for person in people), xy_m, pitch.length_m, pitch.width_m
    )
