"""Who was on the pitch, second by second.

A metre outside the line is within GPS error, so the line alone cannot tell a winger from a substitute
warming up. Each second gives some evidence, in log odds of being on, and a change of state has a price.
"""

import numpy as np

from touchline.core.arrays import Bools, Floats, mask_of, rolling_mean, runs, widened
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import Play
from touchline.core.session.squad import Squad

DEPTH_M, DEPTH_EVIDENCE = (-6, -2, 1, 3, 6), (-1, -0.25, 0, 0.15, 1)
SITTING_MS, SITTING_EVIDENCE = 0.35, -0.6
LYING_MS = 0.25
"""Over five minutes: a spare vest in a bag, wherever that was put down."""
IN_STEP_EVIDENCE = 0.3
HEAD_COUNT_EVIDENCE = 0.3
"""For being on while the team would be short without her, and off while it is full."""
STOPPAGE_WEIGHT = 0.08
"""While play is stopped, players leave the pitch for a drink or the ball."""
PRICE_OF_CHANGE = 14
LONGEST_UNSEEN_S = 180
"""Someone on the pitch before and after a longer loss of signal is not presumed to have stayed on."""


def on_pitch(squad: Squad, pitch: Pitch, play: Play, *, count_heads: bool = True) -> Bools:
    """(seconds, vests), for a squad and its play cut down to one period."""
    live = widened(play.live, 4)
    evidence = _evidence(squad, pitch, live)
    on = np.column_stack([_likeliest(column) for column in evidence.T])
    if not count_heads or not live.any():
        return on
    full_team = np.bincount(on[live].sum(axis=1)).argmax()
    seen = ~np.isnan(squad.speed_ms)
    weight = np.where(live, 1, STOPPAGE_WEIGHT)[:, None] * seen * HEAD_COUNT_EVIDENCE
    # Rising by steps lets whoever fits best be the first to fill a gap.
    for strength in (0.25, 0.5, 1):
        for vest in range(on.shape[1]):
            needed = np.where(on.sum(axis=1) - on[:, vest] < full_team, strength, -strength)
            on[:, vest] = _likeliest(evidence[:, vest] + needed * weight[:, vest])
    return on


def _evidence(squad: Squad, pitch: Pitch, live: Bools) -> Floats:
    located_m = pitch.locate(squad.places_m, squad.origin)
    depth_m = pitch.depth_m(located_m)
    sitting = (rolling_mean(squad.speed_ms, 21) < SITTING_MS) & (depth_m < DEPTH_M[-1])
    behaviour = SITTING_EVIDENCE * sitting + IN_STEP_EVIDENCE * np.nan_to_num(squad.in_step(41) - 0.35)
    evidence: Floats = np.interp(depth_m, DEPTH_M, DEPTH_EVIDENCE) + behaviour * live[:, None]
    evidence[rolling_mean(squad.speed_ms, 301) < LYING_MS] = DEPTH_EVIDENCE[0]
    in_goal = (np.abs(located_m.imag) < 0.15 * pitch.width_m) & (depth_m > -3)
    evidence[in_goal] = DEPTH_EVIDENCE[-1]
    evidence[~live] *= STOPPAGE_WEIGHT
    for vest, unseen in enumerate(np.isnan(depth_m).T):
        gaps = runs(unseen)
        at_an_end = (gaps[:, 0] == 0) | (gaps[:, 1] == len(unseen))
        too_long = gaps[:, 1] - gaps[:, 0] > np.where(at_an_end, 30, LONGEST_UNSEEN_S)
        evidence[unseen, vest] = 0
        evidence[mask_of(gaps[too_long], len(unseen)), vest] = -PRICE_OF_CHANGE
    return evidence


def _likeliest(evidence: Floats) -> Bools:
    """Viterbi's path for two states, which needs only the lead of one over the other."""
    price, lead, leads = PRICE_OF_CHANGE, 0.0, []
    for more in evidence.tolist():
        lead = more + (price if lead > price else -price if lead < -price else lead)
        leads.append(lead)
    ahead = np.array(leads)
    # Where neither state leads by the price of a change, the next second that is decided decides.
    decided = np.r_[np.flatnonzero(np.abs(ahead[:-1]) > price), len(ahead) - 1]
    on: Bools = ahead[decided[np.searchsorted(decided, np.arange(len(ahead)))]] > 0
    return on
