"""Putting a training session together from its attendance and drills."""

import numpy as np

from touchline.core.arrays import joined_runs, rolling_mean
from touchline.core.session.drills import find_drills
from touchline.core.session.known import Known
from touchline.core.session.session import Appearance, Session
from touchline.core.session.squad import Squad
from touchline.core.session.survey import ground_covered
from touchline.core.span import Span, hull

LONGEST_ABSENCE_S = 5 * 60
LONGEST_IDLE_S = 10 * 60
"""A vest that lies still for longer before or after training was not being worn."""


def training(squad: Squad, known: Known) -> Session:
    worn = np.flatnonzero(squad.busy.any(axis=0) | squad.running.any(axis=0))
    squad = squad.only(worn) if len(worn) else squad
    appearances = tuple(
        Appearance(track, _attendance(squad, vest)) for vest, track in enumerate(squad.tracks)
    )
    span = hull(stint for appearance in appearances for stint in appearance.stints)
    pitch = known.given_for(squad, span) or known.under(squad) or ground_covered(squad)
    return Session("training", span, pitch, find_drills(squad), appearances)


def _attendance(squad: Squad, vest: int) -> tuple[Span, ...]:
    present = ~np.isnan(squad.speed_ms[:, vest])
    moved = np.flatnonzero(rolling_mean(squad.speed_ms[:, vest], 5) > 1)
    if len(squad.tracks) > 1 and len(moved):
        if present[: moved[0]].sum() > LONGEST_IDLE_S:
            present[: moved[0]] = False
        if present[moved[-1] + 1 :].sum() > LONGEST_IDLE_S:
            present[moved[-1] + 1 :] = False
    return tuple(squad.span(*rows) for rows in joined_runs(present, LONGEST_ABSENCE_S))
