"""Which lulls in a match are breaks, and which way the team attacked between them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from touchline.core.arrays import Floats, Ints, centre_where, mean_where
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import LONGEST_STOPPAGE_S, SHORTEST_HUDDLE_S, Play, gathered
from touchline.core.session.squad import Squad
from touchline.core.session.whistles import KickOff, final_whistle

SHORTEST_PERIOD_S = 3 * 60
SURE_HUDDLE_S = 75
"""Longer than a goal is celebrated."""
LONGEST_JOG_OUT_S = 15
SURE_WAIT_S = 8
LONGEST_QUARTER_S = 21 * 60
MOST_DOUBTFUL_BREAKS = 9
REVERSED_ORDER = -0.35


def find_periods(squad: Squad, pitch: Pitch, play: Play, kick_offs: Sequence[KickOff]) -> Ints:
    """The start and stop row of each period.

    A goal also brings a huddle and a kick-off, and a drinks break or an injury brings a long huddle. A
    break is too long for anything else, or is followed by a change of ends, or leaves equal periods.
    """
    passages = play.passages
    certain, likely, possible = _breaks(squad, play, kick_offs)
    forward_m = _forward_m(squad, pitch, play)
    halves = (
        half for part in np.split(passages, certain) for half in _split_where_ends_change(part, forward_m)
    )
    cuts = np.cumsum([len(half) for half in halves])[:-1].tolist()
    pieces = np.split(passages, _most_regular(passages, cuts, likely, possible))
    found = []
    for piece in pieces:
        kick_off = _kick_off_near(kick_offs, play, int(piece[0, 0]))
        start, stop = kick_off.row if kick_off else piece[0, 0], final_whistle(squad, play, int(piece[-1, 1]))
        if stop - start >= SHORTEST_PERIOD_S:
            found.append((start, stop))
    return np.array(found, dtype=np.int64).reshape(-1, 2)


def attack_signs(
    squad: Squad, pitch: Pitch, play: Play, periods: Ints, kick_offs: Sequence[KickOff]
) -> list[int]:
    """For each period, +1 if the team attacked the pitch's +x end, else -1.

    A team kicks off from its own half. Failing that, its order from back to front shows whether ends
    changed since another period, and failing that too, most of its time is spent in its own half.
    """
    forward_m = _forward_m(squad, pitch, play)
    located_m = pitch.locate(squad.places_m, squad.origin)
    votes = np.zeros(len(periods))
    for index, (start, stop) in enumerate(periods):
        opening = _kick_off_near(kick_offs, play, int(start))
        team_m = centre_where(located_m[start:stop], squad.busy[start:stop], axis=1).real
        votes[index] = 3 * (opening.attack if opening else 0) - np.tanh(
            np.nansum(team_m) / (stop - start) / 5
        )
    likeness = np.array(
        [[_same_order(forward_m[a:b], forward_m[c:d]) for c, d in periods] for a, b in periods]
    )
    np.fill_diagonal(likeness, 0)
    return [1 if vote >= 0 else -1 for vote in votes + likeness @ votes / max(1, len(periods) - 1) * 0.8]


def _breaks(squad: Squad, play: Play, kick_offs: Sequence[KickOff]) -> tuple[list[int], list[int], list[int]]:
    """The passages that certainly, likely and possibly come after a break."""
    passages, huddle = play.passages, gathered(squad, play)
    certain, likely, possible = [], [], []
    for index, (stop, start) in enumerate(zip(passages[:-1, 1], passages[1:, 0], strict=True), 1):
        huddle_s = huddle[stop:start].sum()
        restarted = _kick_off_near(kick_offs, play, start) is not None
        if start - stop > LONGEST_STOPPAGE_S and (huddle_s >= SHORTEST_HUDDLE_S or restarted):
            certain.append(index)
        elif huddle_s >= SURE_HUDDLE_S and restarted:
            likely.append(index)
        elif huddle_s >= (SHORTEST_HUDDLE_S if restarted else SURE_HUDDLE_S):
            possible.append(index)
    return certain, likely, possible


def _kick_off_near(kick_offs: Sequence[KickOff], play: Play, row: int) -> KickOff | None:
    """The one that opens play at `row`. Players may jog out and then wait, or a stoppage may come at once."""

    def opens(kick_off: KickOff) -> bool:
        if kick_off.row < row:
            patience_s = 180 if kick_off.stood_s >= SURE_WAIT_S else 45
            return row - kick_off.row <= patience_s and not play.live[max(0, kick_off.row - 40) : row].any()
        return kick_off.row - row <= 180 and bool(play.live[row : kick_off.row].sum() <= LONGEST_JOG_OUT_S)

    return min(filter(opens, kick_offs), key=lambda kick_off: kick_off.stood_s < SURE_WAIT_S, default=None)


def _forward_m(squad: Squad, pitch: Pitch, play: Play) -> Floats:
    """How far along the pitch each player is from the team's centre during live play, else NaN."""
    located_m = pitch.locate(squad.places_m, squad.origin)
    playing = (pitch.depth_m(located_m) > 2) & play.live[:, None]
    return np.where(playing, located_m.real - mean_where(located_m.real, playing, axis=1)[:, None], np.nan)


def _same_order(before_m: Floats, after_m: Floats) -> float:
    """From 1 if the same players are in front, to -1 if the order is reversed."""
    usual_m = np.array(
        [
            np.where((~np.isnan(part)).sum(axis=0) > 30, mean_where(part, ~np.isnan(part), axis=0), np.nan)
            for part in (before_m, after_m)
        ]
    )
    usual_m = usual_m[:, ~np.isnan(usual_m).any(axis=0)]
    if usual_m.shape[1] < 3:
        return 0.0
    one, other = usual_m - usual_m.mean(axis=1, keepdims=True)
    return float(one @ other / max(np.linalg.norm(one) * np.linalg.norm(other), 1e-9))


def _split_where_ends_change(passages: Ints, forward_m: Floats) -> list[Ints]:
    """In extra time, and with young children, teams change ends without gathering."""
    first, last = passages[0, 0], passages[-1, 1]
    best, most_reversed = 0, 0.0
    for index in range(1, len(passages)):
        stop, start = passages[index - 1, 1], passages[index, 0]
        if min(stop - first, last - start) < SHORTEST_PERIOD_S:
            continue
        before_m, after_m = (
            forward_m[max(first, stop - 300) : stop],
            forward_m[start : min(last, start + 300)],
        )
        if _same_order(before_m, after_m) < REVERSED_ORDER:
            # A lull shortly before the change also looks reversed, but by less.
            means_m = [mean_where(part, ~np.isnan(part), axis=0) for part in (before_m, after_m)]
            reversal = -float(np.nansum(means_m[0] * means_m[1]))
            if reversal > most_reversed:
                best, most_reversed = index, reversal
    if not best:
        return [passages]
    return [
        piece for part in np.split(passages, [best]) for piece in _split_where_ends_change(part, forward_m)
    ]


def _most_regular(passages: Ints, cuts: list[int], likely: list[int], possible: list[int]) -> list[int]:
    """Add the short breaks that divide play into equal periods, as goals and injuries do not."""
    choices = [index for index in likely + possible if index not in cuts][:MOST_DOUBTFUL_BREAKS]
    for count in range(min(len(choices), 5), -1, -1):
        for extra in combinations(choices, count):
            tried = sorted([*cuts, *extra])
            lengths_s = [int(piece[-1, 1] - piece[0, 0]) for piece in np.split(passages, tried)]
            # Halfway through a long half comes a drinks break, with no kick-off after it.
            short_enough = set(extra) <= set(likely) or max(lengths_s) < LONGEST_QUARTER_S
            extra_time = len(lengths_s) == 4 and _alike(lengths_s[:2]) and _alike(lengths_s[2:])
            if short_enough and (_alike(lengths_s) or extra_time):
                return tried
    return sorted({*cuts, *likely})


def _alike(lengths_s: list[int]) -> bool:
    return max(lengths_s) < 1.15 * min(lengths_s) + 90
