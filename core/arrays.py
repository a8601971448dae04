"""Array types, and the few array idioms that every analysis shares."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Points = NDArray[np.complex128]
"""Places or velocities in a plane, as x + iy: turning them is a multiplication."""

NOWHERE = complex(np.nan, np.nan)


def runs(mask: Bools) -> Ints:
    """Start and stop (exclusive) of each stretch of True, as rows."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges.astype(np.int64).reshape(-1, 2)


def as_slice(which: Bools | Ints | slice) -> Bools | Ints | slice:
    """A mask with one stretch of True as a slice, which copies nothing. Any other choice stays as it is."""
    if isinstance(which, slice) or which.dtype != bool or len(found := runs(which.astype(bool))) != 1:
        return which
    return slice(*found[0].tolist())


def mask_of(stretches: Ints, size: int) -> Bools:
    """True inside any of the stretches, which may overlap or overhang."""
    starts, stops = np.clip(stretches, 0, size).reshape(-1, 2).T
    opened = np.bincount(starts, minlength=size + 1) - np.bincount(stops, minlength=size + 1)
    return np.cumsum(opened)[:-1] > 0


def widened(mask: Bools, by: int) -> Bools:
    """Each stretch of True, longer at both ends."""
    return mask_of(runs(mask) + np.array([-by, by]), len(mask))


def joined_runs(mask: Bools, apart: int) -> Ints:
    """The stretches of True, with those less than `apart` samples apart made one."""
    found = runs(mask)
    if not len(found):
        return found
    separate = found[1:, 0] - found[:-1, 1] >= apart
    return np.column_stack([found[np.r_[True, separate], 0], found[np.r_[separate, True], 1]])


def ratio(top: Floats, bottom: Floats | Ints) -> Floats:
    """A quotient that is NaN, without a warning, where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.nan)


def rolling_mean(values: Floats | Bools, window: int) -> Floats:
    """The centred mean along the first axis, of whichever values in the window are not NaN."""
    known = ~np.isnan(values)
    first = np.arange(len(values)) - window // 2
    starts, stops = np.clip(first, 0, None), np.clip(first + window, None, len(values))

    def window_sums(terms: Floats | Bools) -> Floats:
        totals = np.insert(np.cumsum(terms, axis=0, dtype=np.float64), 0, 0, axis=0)
        sums: Floats = totals[stops] - totals[starts]
        return sums

    return ratio(window_sums(np.where(known, values, 0.0)), window_sums(known))


def mean_where(values: Floats, chosen: Bools, axis: int) -> Floats:
    """The mean of the chosen values that are not NaN, or NaN if there are none."""
    chosen = chosen & ~np.isnan(values)
    return ratio(np.where(chosen, values, 0.0).sum(axis=axis), chosen.sum(axis=axis))


def centre_where(points: Points, chosen: Bools, axis: int) -> Points:
    return mean_where(points.real, chosen, axis) + 1j * mean_where(points.imag, chosen, axis)


def row_quantile(values: Floats, share: float) -> Floats:
    """Each row's quantile, leaving out NaN. Far quicker than `np.nanquantile` on many short rows."""
    ordered = np.sort(values, axis=1)
    rank = np.maximum((~np.isnan(values)).sum(axis=1) - 1, 0) * share
    below, above = (ordered[np.arange(len(values)), edge(rank).astype(int)] for edge in (np.floor, np.ceil))
    quantile: Floats = below + (above - below) * (rank % 1)
    return quantile
