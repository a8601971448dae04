"""Pressing intensity (Bekkers 2025): the chance that an opponent reaches a player within moments."""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Floats, Ints
from touchline.core.value.motion import FASTEST_PLAYER_MS, Motion

CHUNK = 256
"""Frames at a time, so that the arrays of pairs stay in the processor's cache."""


@dataclass(frozen=True)
class Pressing:
    reaction_s: float = 0.7
    threshold_s: float = 1.5
    sigma_s: float = 0.45
    fastest_ms: float = FASTEST_PLAYER_MS
    slowest_ms: float = 0.0
    """A pair counts for nothing if either of them is slower."""

    def time_to_intercept_s(self, pressers: Motion, targets: Motion) -> Floats:
        """(frames, pressers, targets), for presser i and a target who will be at d = p_j + v_j in 1 s:

        T = t_r + |d - (p_i + v_i t_r)| / v_max + |v_i| a / pi, with a the angle between v_i and d - p_i.
        """
        velocity_ms = pressers.velocity_ms[:, :, None]
        ahead_m = (targets.points_m + targets.velocity_ms)[:, None] - pressers.points_m[:, :, None]
        turn_s = np.abs(np.angle(ahead_m * velocity_ms.conj())) * (np.abs(velocity_ms) / np.pi)
        return self.reaction_s + np.abs(ahead_m - velocity_ms * self.reaction_s) / self.fastest_ms + turn_s

    def pairs(self, pressers: Motion, targets: Motion, ball: Motion | None = None) -> Floats:
        """(frames, pressers, targets): p = 1 / (1 + exp(-pi / (sqrt(3) sigma) (T_0 - T))), 0 if unseen.

        With a ball, the target nearest to it is also pressed by whoever can reach the ball.
        """
        time_s = self.time_to_intercept_s(pressers, targets)
        if ball is not None:
            at = np.arange(len(time_s)), slice(None), nearest(targets, ball)
            time_s[at] = np.fmin(time_s[at], self.time_to_intercept_s(pressers, ball)[..., 0])
        late = np.fmin(np.pi / np.sqrt(3) / self.sigma_s * (time_s - self.threshold_s), 700)
        chances: Floats = 1 / (1 + np.exp(late))
        if self.slowest_ms:
            chances *= (np.abs(pressers.velocity_ms) >= self.slowest_ms)[:, :, None]
            chances *= (np.abs(targets.velocity_ms) >= self.slowest_ms)[:, None]
        return chances

    def on_each(self, pressers: Motion, targets: Motion, ball: Motion | None = None) -> Floats:
        """(frames, targets): 1 - the product over pressers of (1 - p). NaN for a target who is unseen."""
        total = np.empty(targets.points_m.shape)
        for start in range(0, len(total), CHUNK):
            rows = slice(start, start + CHUNK)
            chances = self.pairs(pressers.take(rows), targets.take(rows), ball and ball.take(rows))
            total[rows] = 1 - (1 - chances).prod(axis=1)
        return np.where(np.isnan(targets.points_m), np.nan, total)


def nearest(players: Motion, ball: Motion) -> Ints:
    """The column of the player nearest to the ball in each frame; 0 if there is none."""
    return np.asarray(np.fmin(np.abs(players.points_m - ball.points_m), 1e9).argmin(axis=1))
