"""Made-up teams whose players drift round fixed spots. These are not the product's nominal positions."""

from dataclasses import replace

import numpy as np
from scipy.signal import lfilter

from touchline.core.frames import Frames
from touchline.core.tactics.labels import GROUP
from touchline.core.tactics.lineup import main_role

BACK_FOUR = [("LB", -12 + 19j), ("CB", -17 + 6j), ("CB", -17 - 6j), ("RB", -12 - 19j)]
FOUR_FOUR_TWO = [
    *BACK_FOUR,
    *[("LW", 2 + 20j), ("CM", -4 + 5j), ("CM", -4 - 5j), ("RW", 2 - 20j), ("ST", 13 + 4j), ("ST", 13 - 4j)],
]
THREE_FIVE_TWO = [
    *[("LB", -3 + 23j), ("CB", -16 + 12j), ("CB", -18 + 0j), ("CB", -16 - 12j), ("CM", 1 + 9j)],
    *[("CM", -6 + 0j), ("CM", 1 - 9j), ("RB", -3 - 23j), ("ST", 13 + 4j), ("ST", 13 - 4j)],
]
START_S = 1_800_000_000


def wander(rng, shape, memory_s):
    kept = np.exp(-1 / memory_s)
    steps = rng.normal(size=(*shape, 2)) @ [1, 1j] * np.sqrt(1 - kept**2)
    return lfilter([1], [1, -kept], steps, axis=0)


def frames_of(points_m, length_m=105, width_m=68):
    seconds, players = points_m.shape
    xy_m = np.stack([points_m.real, points_m.imag], axis=-1)
    xy_m[np.isnan(points_m)] = np.nan
    names = tuple(f"vest-{number}" for number in range(players))
    return Frames(START_S + np.arange(float(seconds)), np.zeros(seconds, int), names, xy_m, length_m, width_m)


def play(team, minutes, seed=0, roam_m=4):
    """(seconds, players) positions."""
    rng = np.random.default_rng(seed)
    spots_m = np.array([spot for _, spot in team])
    block = wander(rng, (minutes * 60, 1), 30)
    return spots_m + 12 * block.real + 6j * block.imag + roam_m * wander(rng, (minutes * 60, len(team)), 15)


def in_halves(frames):
    second = np.arange(len(frames.time_s)) >= len(frames.time_s) // 2
    return replace(frames, time_s=frames.time_s + 900 * second, period=second.astype(int))


def groups(lineup):
    return [GROUP[main_role(spells).role] if spells else None for spells in lineup.spells]


def groups_of(team):
    return [role for role, _ in team]


def minute(time_s):
    return (time_s - START_S) / 60
