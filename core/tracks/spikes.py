"""Finding the fixes that multipath threw off the path."""

import numpy as np
from scipy.ndimage import median_filter

from touchline.core.arrays import Bools, Floats, Points

LONGEST_SPIKE_S = 10
JUMP_M = 2.0
"""A step this far from the expected one is more than noise and drift."""
SWERVE_MS2 = 1.5
"""How hard a player departs from her recent velocity, averaged over a step."""


def find_spikes(time_s: Floats, path_m: Points, doppler_ms: Points) -> Bools:
    """True for fixes that jump away from the path and come back.

    A jump is a step that neither the Doppler velocity nor the neighbouring steps explain. Adding up the
    jumps gives each fix's displacement, which a spike leaves for a few seconds and a real sprint does not.
    """
    step_s, step_m = np.diff(time_s), np.diff(path_m)
    rate_hz = 1 / np.median(step_s)
    usual_m = _running_median(step_m / step_s, max(2, round(rate_hz / 2))) * step_s
    doppler_m = (doppler_ms[:-1] + doppler_ms[1:]) / 2 * step_s
    surprise_m = step_m - usual_m
    allowed_m = JUMP_M + SWERVE_MS2 * step_s**2
    explained = np.abs(step_m - doppler_m) < JUMP_M * np.maximum(step_s, 1) / 2
    contradicted = np.abs(step_m - doppler_m) > allowed_m
    surprise_m = np.where(contradicted & (np.abs(surprise_m) <= allowed_m), step_m - doppler_m, surprise_m)
    jumps_m = np.where(~explained & (np.abs(surprise_m) > allowed_m), surprise_m, 0)
    displaced_m = np.r_[0, np.cumsum(jumps_m)]
    settled_m = _running_median(displaced_m, max(2, round(LONGEST_SPIKE_S * rate_hz)))
    spikes: Bools = np.abs(displaced_m - settled_m) > JUMP_M
    return spikes


def _running_median(points: Points, reach: int) -> Points:
    x, y = (median_filter(part, 2 * reach + 1, mode="mirror") for part in (points.real, points.imag))
    return x + 1j * y
