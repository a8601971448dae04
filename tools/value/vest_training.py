"""Training the vest model on windows of play, mirrored, with GPS error and with vests missing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.special import expit
from torch.nn.functional import binary_cross_entropy

from tools.value.fitting import fit, seeded, tensor
from tools.value.vest_data import Half, soon, with_gps_error
from tools.value.vest_network import VestNetwork
from touchline.core.arrays import NOWHERE, Floats, Ints, Points
from touchline.core.value.ball import HORIZON_S, STANDARD_M, ball_value, earlier_m, on_standard_pitch
from touchline.core.value.vest.inputs import describe_play

WINDOW_S = 36
OUTFIELD = 10
VESTS = {10: 0.6, 9: 0.14, 8: 0.08, 7: 0.06, 6: 0.06, 5: 0.02, 4: 0.03, 3: 0.01}
"""How often a window keeps so many players."""
CONTINUOUS_WEIGHT = 2.5
"""How much more often a second of continuous tracking is drawn."""
LOST_BEFORE_S = 0.7
"""A sparse frame is taken as a player controls the ball, a little after the other team lost it."""
REACH, SHOTS, GOALS, OURS, LIVE, BALL = slice(0, 2), slice(2, 4), slice(4, 6), 6, 7, slice(8, 10)
"""The columns of `labels`."""


def labels(half: Half, time_s: Floats) -> Floats:
    """What happened at and after each second; NaN where that is not known."""
    ours = half.ours[half.row_at(time_s if half.continuous else time_s + LOST_BEFORE_S)]
    ball_m = on_standard_pitch(half.ball_at(time_s), *half.size_m)
    ball_m[np.isnan(ours)] = NOWHERE
    before_m = earlier_m(time_s, ball_m, time_s)
    reached = []
    for turn, held in ((1, ours == 1), (-1, ours == 0)):
        worth = np.nan_to_num(ball_value(turn * ball_m, turn * before_m)[:, 0] * held)
        reached.append(
            sliding_window_view(np.pad(worth, (0, int(HORIZON_S))), int(HORIZON_S) + 1).max(axis=1)
        )
    live = ~np.isnan(ours) if half.continuous else np.full(len(ours), np.nan)
    happened = [soon(events_s, time_s) for events_s in (*half.shots_s, *half.goals_s)]
    return np.column_stack([*reached, *happened, ours, live, ball_m.real, ball_m.imag])


class Windows:
    """All halves end to end, each at three offsets within the second."""

    def __init__(self, halves: Sequence[Half]) -> None:
        parts, most = [], max(half.points_m.shape[1] for half in halves)
        for half in halves:
            for offset_s in (0, 1 / 3, 2 / 3):
                time_s = half.seconds(offset_s)
                points_m = np.full((len(time_s), most), NOWHERE, np.complex64)
                points_m[:, : half.points_m.shape[1]] = on_standard_pitch(
                    half.players_at(time_s), *half.size_m
                )
                seen = ~np.isnan(points_m).all(axis=1)
                usable = np.convolve(seen, np.ones(WINDOW_S))[WINDOW_S - 1 :] > WINDOW_S / 8
                weight = usable * (CONTINUOUS_WEIGHT if half.continuous else 1.0)
                weight[-WINDOW_S:] = 0
                parts.append((points_m, labels(half, time_s), weight))
        self.points_m, self.labels, weights = map(np.concatenate, zip(*parts, strict=True))
        self.shares = weights / weights.sum()

    def batch(self, starts: Ints, rng: Generator) -> tuple[Any, Any]:
        rows = starts[:, None] + np.arange(WINDOW_S)
        points_m, known = in_vests(self.points_m[rows], rng), self.labels[rows]
        mirrored = rng.random(len(starts)) < 0.5
        points_m[mirrored] = points_m[mirrored].conj()
        known[mirrored, :, -1] *= -1
        play = describe_play(with_gps_error(points_m, rng), *STANDARD_M)
        play[..., 3:] *= rng.uniform(0.8, 1.15, (len(starts), 1, 1, 1))  # teams run at different speeds
        return tensor(play), tensor(known)


def in_vests(points_m: Points, rng: Generator) -> Points:
    """Some of the ten who played most of each (window, seconds, players)."""
    seen_s = (~np.isnan(points_m)).sum(axis=1) + rng.random(points_m[:, 0].shape)
    points_m = np.take_along_axis(points_m, np.argsort(-seen_s)[:, None, :OUTFIELD], axis=2)
    vests = rng.choice(list(VESTS), (len(points_m), 1, 1), p=list(VESTS.values()))
    return np.where(np.arange(OUTFIELD) < vests, points_m, NOWHERE)


def read_windows(network: Any, play: Any) -> tuple[Any, Any, Any]:
    """The network's danger and state, worked out only for the seconds with players, and which those are."""
    seen = play[..., 0].amax(-1) > 0
    players, encoded = network.encode(play[seen])
    teams = torch.zeros(*seen.shape, encoded.shape[-1]).index_put((seen,), encoded)
    danger = network.danger(network.past(teams)[seen])
    return danger, network.locate(play[seen], players, network.around(teams)[seen]), seen


def _entropy(chance: Any, truth: Any) -> Any:
    known = ~truth.isnan()
    return binary_cross_entropy(chance[known], truth[known], reduction="sum") / len(truth)


def loss_of(network: Any, play: Any, known: Any) -> Any:
    danger, state, seen = read_windows(network, play)
    known = known[seen]
    # Sparse frames are all of live play, so they say nothing of stoppages.
    live = torch.where(known[:, LIVE, None].isnan(), 1, network.in_play_share(danger.detach()))
    chances, placed = danger[:, :4].sigmoid() * live, ~known[:, -1].isnan()
    return (
        10 * _entropy(chances[:, REACH], known[:, REACH])
        + 2 * _entropy(chances[:, SHOTS], known[:, SHOTS])
        + _entropy(state[:, 0].sigmoid(), known[:, OURS])
        + _entropy(danger[:, 4].sigmoid(), known[:, LIVE])
        + _entropy(state[:, 1].sigmoid(), known[:, LIVE])
        + (state[placed, 2:] - known[placed, BALL]).norm(dim=-1).sum() / len(known) / 10
    )


def train(halves: Sequence[Half], epochs: int = 60) -> Any:
    rng, windows = seeded(), Windows(halves)
    network = VestNetwork()

    def draw(count: int = 1280) -> Ints:
        return rng.choice(len(windows.shares), count, p=windows.shares)

    fit(
        network,
        lambda starts: loss_of(network, *windows.batch(starts, rng)),
        draw,
        epochs=epochs,
        batch=16,
        rate=4e-3,
        decay=0.1,
    )
    _match_rate_of_goals(network, *windows.batch(draw(4000), rng))
    return network


def _match_rate_of_goals(network: Any, play: Any, known: Any) -> None:
    with torch.no_grad():
        danger, _, seen = read_windows(network, play)
        logits = network.chances(danger)[:, :2].logit().numpy()
    live = ~known[seen][:, OURS].isnan().numpy()
    rate = known[seen][:, GOALS].numpy()[live].mean()
    network.goal_shift.fill_(brentq(lambda shift: expit(logits[live] + shift).mean() - rate, -20, 20))
