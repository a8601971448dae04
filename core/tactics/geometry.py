"""Areas of a team's shape, exact, for every frame at once."""

import numpy as np

from touchline.core.arrays import Floats, Ints, Points

FRAMES_AT_ONCE = 512
"""Keeps the working arrays in the processor's cache."""


def hull_area_m2(points_m: Points) -> Floats:
    """The area of each row's convex hull; NaN with fewer than three players."""
    corners_m = hull_corners_m(points_m)
    area_m2 = (corners_m[:, :-1].conj() * corners_m[:, 1:]).imag.sum(axis=1) / 2
    return np.where((~np.isnan(points_m)).sum(axis=1) >= 3, area_m2, np.nan)


def hull_corners_m(points_m: Points) -> Points:
    """Each row's hull, anticlockwise and back to its first corner, which then fills the row.

    Gift wrapping, a corner a step: the next corner is the one reached by the smallest left turn.
    """
    packed_m, _ = _packed(points_m)
    packed_m = np.nan_to_num(np.where(np.isnan(packed_m), packed_m[:, :1], packed_m))
    rows = np.arange(len(packed_m))
    first = packed_m.min(axis=1, initial=1e9)  # complex numbers order by x, then y
    corners, heading, wrapping = [first], np.full(len(rows), -1j), np.ones(len(rows), dtype=bool)
    while wrapping.any() and len(corners) <= packed_m.shape[1]:
        steps = packed_m - corners[-1][:, None]
        distance = np.abs(steps)
        straightness = (steps * heading.conj()[:, None]).real / (distance + 1e-9)
        there = packed_m[rows, np.where(distance > 0, straightness, -np.inf).argmax(axis=1)]
        heading, wrapping = there - corners[-1], wrapping & (there != first)
        corners.append(np.where(wrapping, there, first))
    return np.column_stack(corners)


def voronoi_area_m2(points_m: Points, length_m: float, width_m: float) -> Floats:
    """(frames, players) the area of the pitch that is nearer to her than to anyone else."""
    packed_m, order = _packed(points_m)
    areas_m2 = np.full(points_m.shape, np.nan)
    for start in range(0, len(packed_m) if packed_m.size else 0, FRAMES_AT_ONCE):
        rows = slice(start, start + FRAMES_AT_ONCE)
        _, reach_m, first_m, last_m = _cell_edges(packed_m[rows], length_m, width_m)
        cells_m2 = np.nansum(reach_m * np.maximum(last_m - first_m, 0), axis=0).T / 2
        np.put_along_axis(areas_m2[rows], order[rows], cells_m2, axis=1)
    return np.where(np.isnan(points_m), np.nan, areas_m2)


def voronoi_cells_m(points_m: Points, length_m: float, width_m: float) -> list[Points]:
    """For one frame, the corners of each player's cell in order; none if she is off the pitch."""
    normal, reach_m, first_m, last_m = (
        part[..., 0] for part in _cell_edges(points_m[None], length_m, width_m)
    )
    real = last_m > first_m
    corners_m = _inside(points_m, length_m, width_m) + normal * (reach_m + 1j * np.where(real, first_m, 0))
    return [
        corners[kept][np.argsort(np.angle(normals[kept]))]
        for corners, kept, normals in zip(corners_m.T, real.T, normal.T, strict=True)
    ]


def _packed(points_m: Points) -> tuple[Points, Ints]:
    """Those present moved to the front of each row, without the columns then left empty."""
    absent = np.isnan(points_m)
    order = np.argsort(absent, axis=1, kind="stable")[:, : (~absent).sum(axis=1).max(initial=0)]
    return np.take_along_axis(points_m, order, axis=1), order


def _inside(points_m: Points, length_m: float, width_m: float) -> Points:
    """Brought within the lines, and each a little apart, so that no two players or borders coincide."""
    x = np.clip(points_m.real, 0.05 - length_m / 2, length_m / 2 - 0.05)
    y = np.clip(points_m.imag, 0.05 - width_m / 2, width_m / 2 - 0.05)
    return np.asarray(x + 1j * y + 0.02 * np.exp(2.4j * np.arange(1, points_m.shape[-1] + 1)))


def _cell_edges(points_m: Points, length_m: float, width_m: float) -> tuple[Points, Floats, Floats, Floats]:
    """Each border that a cell might have, as (borders, players, frames).

    A border is halfway to another player, or one of the four lines. It has a unit normal, a distance from
    the player, and the two ends that the other borders leave it, measured anticlockwise along it.
    """
    sites_m = _inside(points_m, length_m, width_m).T
    players = len(sites_m)
    others = (np.arange(players) + np.arange(1, players)[:, None]) % players
    x, y = sites_m.real, sites_m.imag
    lines_m = [length_m / 2 - x, -length_m / 2 - x, 1j * (width_m / 2 - y), 1j * (-width_m / 2 - y)]
    feet_m = np.concatenate([(sites_m[others] - sites_m) / 2, lines_m]).astype(np.complex64)
    reach_m = np.abs(feet_m)
    across, along = feet_m.real / reach_m, feet_m.imag / reach_m
    first_m, last_m = np.full_like(reach_m, -np.inf), np.full_like(reach_m, np.inf)
    with np.errstate(divide="ignore", invalid="ignore"):
        for border in range(len(reach_m)):
            sine = across * along[border] - along * across[border]
            cosine = across * across[border] + along * along[border]
            crossing_m = (reach_m[border] - reach_m * cosine) / sine
            crossing_m[border] = np.nan
            side = np.copysign(np.float32(np.inf), sine)
            np.fmin(last_m, np.maximum(crossing_m, -side), out=last_m)
            np.fmax(first_m, np.minimum(crossing_m, -side), out=first_m)
    absent = np.isnan(reach_m)
    return across + 1j * along, reach_m, first_m, np.where(absent, np.nan, last_m)
