"""Made-up runs whose distance and speed are known exactly."""

import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.geo import Place

START_S = 1_790_000_000.0
GROUND = Place(51.5, -0.2)


def laps(
    speed_at=lambda t: np.full_like(t, 3.0),
    seconds=600,
    rate_hz=1.0,
    *,
    doppler=True,
    noise_m=0.2,
    name="runner",
):
    """Round a circle of 30 m radius at `speed_at(seconds since the start)`."""
    fine_s = np.arange(0, seconds, 0.01)
    time_s = np.arange(0, seconds, 1 / rate_hz)
    angle = np.interp(time_s, fine_s, np.cumsum(speed_at(fine_s)) * 0.01) / 30
    noise = np.random.default_rng(0).normal(size=(3, len(time_s)))
    path_m = 30 * np.exp(1j * angle) + noise_m * (noise[0] + 1j * noise[1])
    reported = {
        "speed_ms": np.abs(speed_at(time_s) + 0.05 * noise[2]),
        "course_deg": -np.degrees(angle) % 360,
    }
    return Fixes.of(name, START_S + time_s, *GROUND.to_degrees(path_m), **(reported if doppler else {}))


def sprint(at_s, top_ms, seconds=4, jog_ms=2.0):
    """A jog with one sprint, reached in three seconds and held for `seconds`."""
    knots_s = at_s + np.array([-3, 0, seconds, seconds + 3])
    return lambda t: np.interp(t, knots_s, [jog_ms, top_ms, top_ms, jog_ms])
