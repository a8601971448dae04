"""Acceleration and metabolic power, which need five fixes a second."""

import numpy as np

from touchline.core.arrays import Floats

LOWEST_RATE_HZ = 4.9
GRAVITY_MS2 = 9.81
FLAT_COST_JKGM = 3.6
AIR_DRAG_PER_M = 0.0037


def acceleration_ms2(time_s: Floats, speed_ms: Floats) -> Floats:
    """The change of speed across 0.4 s."""
    return (np.interp(time_s + 0.2, time_s, speed_ms) - np.interp(time_s - 0.2, time_s, speed_ms)) / 0.4


def metabolic_power_wkg(speed_ms: Floats, acceleration_ms2: Floats) -> Floats:
    """Power in W/kg, taking acceleration as running up a slope (di Prampero and Osgnach 2018).

    The slope is s = (a + k v^2) / g. Running on it costs 39.5 s + 3.6 exp(-4 s) J/kg/m uphill and
    -8.34 s + 3.6 exp(13 s) downhill (Minetti and Pavei 2018), times sqrt(1 + s^2) for the added weight.
    """
    slope = (acceleration_ms2 + AIR_DRAG_PER_M * speed_ms**2) / GRAVITY_MS2
    up, down = np.maximum(slope, 0), np.minimum(slope, 0)
    cost_jkgm: Floats = 39.5 * up - 8.34 * down + FLAT_COST_JKGM * np.exp(13 * down - 4 * up)
    return cost_jkgm * np.sqrt(1 + slope**2) * speed_ms
