"""Splitting training into drills and rests."""

import numpy as np

from touchline.core.arrays import joined_runs, mean_where, rolling_mean, widened
from touchline.core.session.session import Period
from touchline.core.session.squad import Squad

SHORTEST_REST_S = 35
SHORTEST_DRILL_S = 25
LEAST_RUNNING_SHARE = 0.08
"""Low, because in many drills most of the squad is waiting its turn."""
RESTLESS_MS2 = 0.22
"""A passing drill has little running but constant changes of direction; walking and standing have neither."""


def find_drills(squad: Squad) -> tuple[Period, ...]:
    present = ~np.isnan(squad.speed_ms)
    running_share = rolling_mean(mean_where(squad.running.astype(float), present, axis=1), 5)
    change_ms2 = np.abs(np.diff(squad.velocity_ms, axis=0, prepend=squad.velocity_ms[:1]))
    restless = rolling_mean(mean_where(change_ms2, present, axis=1), 15) > RESTLESS_MS2
    # The averaging stretches each restless spell by some seconds, so take those off again.
    working = (running_share > LEAST_RUNNING_SHARE) | ~widened(~restless, 6)
    if len(squad.tracks) < 3:
        working = rolling_mean(squad.running.sum(axis=1) > 0, 31) > 0.05
    found = (squad.span(start, stop) for start, stop in joined_runs(working, SHORTEST_REST_S))
    return tuple(Period(span.start_s, span.end_s) for span in found if span.duration_s >= SHORTEST_DRILL_S)
