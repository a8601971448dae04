"""Who was on the pitch, second by second.

A metre outside the line is within GPS error, so the line alone cannot tell. But a player keeps coming well
inside it while the game is live, and a substitute never does.
"""

import numpy as np

from touchline.core.arrays import Bools, Floats, runs, widened
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import Play
from touchline.core.session.squad import Squad

SHORTEST_REST_S = 45
"""Of live play. Less is a throw-in, a drink or fetching the ball."""
SHORTEST_STINT_S = 25
LONGEST_CROSSING_S = 15
LONGEST_UNSEEN_S = 180
"""Someone on the pitch before and after a longer loss of signal is not presumed to have stayed on."""


def on_pitch(squad: Squad, pitch: Pitch, play: Play, period: Bools) -> Bools:
    """(seconds, vests), within one period."""
    located_m = pitch.locate(squad.places_m, squad.origin)
    depth_m = pitch.depth_m(located_m)
    well_inside_m = float(np.clip(0.09 * pitch.width_m, 3.5, 5.5))
    in_goal = (np.abs(located_m.imag) < 0.15 * pitch.width_m) & (depth_m > -1.5)
    inside = (depth_m > well_inside_m) | in_goal
    live = widened(play.live, 4)[period]
    on = np.zeros(depth_m.shape, dtype=bool)
    for vest in range(len(squad.tracks)):
        on[period, vest] = _on(
            depth_m[period, vest], inside[period, vest], squad.speed_ms[period, vest], live
        )
    return on


def _on(depth_m: Floats, inside: Bools, speed_ms: Floats, live: Bools) -> Bools:
    on = np.ones(len(inside), dtype=bool)
    inside = inside.copy()
    for start, stop in runs(inside):
        if np.nanmean(speed_ms[max(0, start - 15) : stop + 15]) < 0.4 and stop - start < 120:
            inside[start:stop] = False  # the position of someone sitting down has drifted
    for start, stop in runs(~inside):
        if _rested(depth_m[start:stop], live[start:stop], at_an_end=start == 0 or stop == len(on)):
            leaving = _crossing_s(depth_m[start:stop]) if start > 0 else 0
            entering = _crossing_s(depth_m[start:stop][::-1]) if stop < len(on) else 0
            on[start + leaving : stop - entering] = False
    for start, stop in runs(on):
        if (inside & live)[start:stop].sum() < min(SHORTEST_STINT_S, live.sum() / 4) or not inside.any():
            on[start:stop] = False
    return on


def _rested(depth_m: Floats, live: Bools, *, at_an_end: bool) -> bool:
    seen = ~np.isnan(depth_m)
    if seen.mean() < 0.2:
        return len(seen) > (30 if at_an_end else LONGEST_UNSEEN_S)
    watched_m = depth_m[seen & live]
    if len(watched_m) < (10 if at_an_end else 20):
        return False
    outside_m = -float(np.median(watched_m))
    # The nearer the line she stayed, the longer it takes to be sure; a winger may hug it for minutes.
    needed_s = np.interp(outside_m, [-3, 0, 3], [4 * SHORTEST_REST_S, SHORTEST_REST_S, 20])
    return bool(len(watched_m) >= needed_s / (2 if at_an_end else 1))


def _crossing_s(depth_m: Floats) -> int:
    """How long someone leaving the pitch took to reach the line."""
    reached = np.flatnonzero(~(depth_m[:LONGEST_CROSSING_S] > 0.5))
    return int(reached[0]) if len(reached) else LONGEST_CROSSING_S // 2
