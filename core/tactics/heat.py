"""Where a player spent her time."""

import numpy as np
from scipy.ndimage import gaussian_filter

from touchline.core.arrays import Floats

CELLS_ALONG = 70
BLUR_CELLS = 1.6


def heat_map(xy_m: Floats, length_m: float, width_m: float) -> Floats:
    """Her share of time in each square cell of the pitch, indexed [x, y] from the corner at -x, -y.

    The blur is about the size of the GPS error. Time just over a line counts on the line.
    """
    half_m = np.array([length_m, width_m]) / 2
    seen_m = np.clip(xy_m[~np.isnan(xy_m[:, 0])], -half_m, half_m)
    cells = (CELLS_ALONG, int(np.clip(round(CELLS_ALONG * width_m / length_m), 1, 2 * CELLS_ALONG)))
    counts, _ = np.histogramdd(seen_m, cells, [(-half, half) for half in half_m])
    return gaussian_filter(counts, BLUR_CELLS) / max(len(seen_m), 1)


def mean_position_m(xy_m: Floats) -> tuple[float, float] | None:
    seen_m = xy_m[~np.isnan(xy_m[:, 0])]
    return (float(seen_m[:, 0].mean()), float(seen_m[:, 1].mean())) if len(seen_m) else None
