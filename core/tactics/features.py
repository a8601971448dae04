"""What the role model is told about each place in a team's shape.

Lengths are in units of the team's own spread, so that a small pitch reads like a full one. Medians keep
corners and free kicks from moving anyone.
"""

import numpy as np

from touchline.core.arrays import Floats, Points, centre_where

_NEIGHBOURS = np.array([0.9, -0.9, 0.9j, -0.9j, 0.8 + 0.8j, 0.8 - 0.8j, -0.8 + 0.8j, -0.8 - 0.8j])
"""Where round a place to look for team-mates."""


def completed(tracks_m: Points) -> Points:
    """(frames, places) with each gap filled by that place's usual offset from the others."""
    seen = ~np.isnan(tracks_m)
    usable = seen.mean(axis=1) > 0.5
    tracks_m, seen = tracks_m[usable], seen[usable]
    offsets_m = np.zeros(tracks_m.shape[1], dtype=np.complex128)
    for _ in range(2):
        centre_m = centre_where(tracks_m - offsets_m, seen, axis=1)[:, None]
        offsets_m = np.nan_to_num(centre_where(tracks_m - centre_m, seen, axis=0))
    return np.where(seen, tracks_m, centre_m + offsets_m)


def usual_offsets_m(tracks_m: Points) -> Points:
    """Each place's median position relative to the team."""
    return _median(tracks_m - tracks_m.mean(axis=1, keepdims=True))


def describe(tracks_m: Points, team_size: int) -> Floats:
    """(places, features) from the (frames, places) positions of those who hold them, without gaps."""
    centre_m = tracks_m.mean(axis=1)
    offsets_m = tracks_m - centre_m[:, None]
    length_m, width_m = offsets_m.real.std(axis=1), offsets_m.imag.std(axis=1)
    along_m, across_m = np.median(length_m) + 0.1, np.median(width_m) + 0.1
    points = offsets_m.real / along_m + 1j * offsets_m.imag / across_m
    usual = _median(points)
    count = len(usual)
    # A missing vest on one flank pulls the team's centre towards the other.
    whole_team = [count / (team_size - 1), team_size / 11, np.median(centre_m.imag) / across_m]
    whole_team += np.quantile(usual.real, [0, 0.25, 0.35, 0.5, 0.75, 0.9, 1]).tolist()
    return np.vstack(
        [
            *_spread(points),
            *_order(points.real),
            *_order(points.imag),
            *_phases(points, [centre_m.real, centre_m.imag, width_m]),
            _neighbours(usual),
            np.repeat(np.array(whole_team)[:, None], count, axis=1),
        ]
    ).T


def _median(points: Points) -> Points:
    """Along the first axis. On arrays this small, sorting is several times quicker than `np.median`."""
    ordered = np.sort(points.real, axis=0) + 1j * np.sort(points.imag, axis=0)
    return np.asarray((ordered[(len(points) - 1) // 2] + ordered[len(points) // 2]) / 2)


def _spread(points: Points) -> list[Floats]:
    x, y = points.real, points.imag
    from_back, from_front = x - x.min(axis=1, keepdims=True), x.max(axis=1, keepdims=True) - x
    ordered = np.sort([x, y, abs(y), from_back, from_front], axis=1)
    return list(np.quantile(ordered, [0.2, 0.5, 0.8], axis=1).swapaxes(0, 1))


def _order(values: Floats) -> list[Floats]:
    """Her mean rank along one axis, and how often she is among the first or last few."""
    rank, count = values.argsort(axis=1).argsort(axis=1), values.shape[1]
    ends = [(side < few).mean(axis=0) for side in (rank, count - 1 - rank) for few in (1, 2, 3)]
    return [rank.mean(axis=0) / count, *ends]


def _phases(points: Points, signs: list[Floats]) -> list[Floats]:
    """Her place when each sign is low and when it is high. A narrow team is mostly one without the ball."""
    third = max(1, len(points) // 3)
    orders = [np.argsort(sign) for sign in signs]
    medians = [_median(points[rows]) for order in orders for rows in (order[:third], order[-third:])]
    return [
        part
        for place in medians
        for part in (place.real, place.imag, abs(place.imag), place.real.max() - place.real)
    ]


def _neighbours(usual: Points) -> Floats:
    """Soft counts of team-mates round her, level with her, and beyond her on each side."""
    apart = usual[:, None] - usual
    others = 1 - np.eye(len(usual))
    near = np.exp(-((np.abs(apart - _NEIGHBOURS[:, None, None]) / 0.6) ** 2))
    level, lane = np.exp(-((apart.real / 0.5) ** 2)), np.exp(-((apart.imag / 0.6) ** 2))
    left, ahead = (1 + np.tanh(4 * apart.imag)) / 2, (1 + np.tanh(4 * apart.real)) / 2
    beyond = np.array([level * left, level * (1 - left), lane * ahead, lane * (1 - ahead)])
    return np.asarray((np.concatenate([near, beyond]) * others).sum(axis=1))
