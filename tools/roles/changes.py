"""Changes with a known time, made by editing real play, since no open data labels any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
from scipy.optimize import linear_sum_assignment

from tools.roles.scores import scored_players
from tools.roles.tracking import Side
from touchline.core.frames import Frames
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.labels import GROUP
from touchline.core.tactics.methods import centroids_m
from touchline.core.tactics.naming import Namer
from touchline.core.tactics.team import points_of

CHANGE_S = 22 * 60
TOLERANCE_S = 180


def change_rows(halves: Sequence[Side], namers: Sequence[Namer]) -> Iterator[tuple[str, str]]:
    """The halves are first halves, each with a model that never saw its match."""
    pairs = list(zip(halves, namers, strict=True))
    steady = [len(detect_lineup(half.frames, namer=namer).stretches) == 1 for half, namer in pairs]
    yield "Unedited halves with no change of formation found", _share(steady)
    whole = [(half, namer) for half, namer in pairs if not np.isnan(_starters(half).xy_m[-1]).any()]
    found = []
    for (half, namer), (other, _) in product(whole, whole):
        if _centre_backs(half) == 3 and _centre_backs(other) == 2:
            stretches = detect_lineup(_spliced(half, other), namer=namer).stretches
            found.append(any(abs(one.span.start_s - CHANGE_S) <= TOLERANCE_S for one in stretches))
    yield "A back three spliced to another team's back four: found within 3 minutes", _share(found)
    swaps = [_swap_found(half, namer) for half, namer in whole]
    yield (
        "Wingers' tracks exchanged: found within 3 minutes",
        _share([one for one in swaps if one is not None]),
    )


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def _centre_backs(half: Side) -> int:
    return sum(half.roles[player] == "CB" for player in scored_players(half))


def _starters(half: Side) -> Frames:
    players, frames = scored_players(half), half.frames
    return replace(frames, names=tuple(frames.names[one] for one in players), xy_m=frames.xy_m[:, players])


def _spliced(first: Side, second: Side) -> Frames:
    before, after = (
        _starters(half.during((half.frames.time_s >= CHANGE_S) == late))
        for half, late in ((first, False), (second, True))
    )
    from_m, to_m = (centroids_m(points_of(frames.xy_m)) for frames in (before, after))
    _, order = linear_sum_assignment(np.abs(from_m[:, None] - to_m))
    time_s, xy_m = np.r_[before.time_s, after.time_s], np.r_[before.xy_m, after.xy_m[:, order]]
    return replace(before, time_s=time_s, period=np.zeros(len(time_s), dtype=np.int64), xy_m=xy_m)


def _swap_found(half: Side, namer: Namer) -> bool | None:
    wingers = [player for player in scored_players(half) if half.roles[player] in ("LW", "RW")]
    if not wingers:
        return None
    xy_m, late = half.frames.xy_m.copy(), half.frames.time_s >= CHANGE_S
    xy_m[:, wingers] = np.where(late[:, None, None], xy_m[:, wingers[::-1]], xy_m[:, wingers])
    spells = detect_lineup(half.at(xy_m).frames, namer=namer).spells
    return all(
        any(
            abs(after.start_s - CHANGE_S) <= TOLERANCE_S and GROUP[before.role] != GROUP[after.role]
            for before, after in pairwise(spells[player])
        )
        for player in wingers
    )
