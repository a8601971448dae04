"""What a cheap GPS receiver makes of a true path. Errors are per axis, at an error scale of 1."""

import numpy as np
from numpy.random import Generator

from touchline.core.arrays import Bools, Floats
from touchline.core.fixes import Fixes
from touchline.core.simulation.ground import Ground
from touchline.core.simulation.motion import STEP_S, Points, drift, scatter
from touchline.core.simulation.plan import Kit
from touchline.core.simulation.route import Route

SHARED_BIAS_M, SHARED_MEMORY_S = 1.1, 400
OWN_BIAS_M, OWN_MEMORY_S = 1.1, 150
NOISE_M = 0.2
DOPPLER_NOISE_MS = 0.12
JUMPS_PER_HOUR, JUMP_M = 8, (5, 30)
DROPOUTS_PER_HOUR = 2
POOR_SPELLS_PER_HOUR = 0.6


class Sky:
    """The satellites and atmosphere that all of a day's receivers share."""

    def __init__(
        self, rng: Generator, kit: Kit, ground: Ground, origin_s: float, routes: list[Route]
    ) -> None:
        self.rng, self.kit, self.ground, self.origin_s = rng, kit, ground, origin_s
        first, last = min(route.first for route in routes), max(route.clock for route in routes)
        self.seconds = np.arange(np.floor(first * STEP_S), last * STEP_S + 2) + origin_s
        self.bias = SHARED_BIAS_M * drift(rng, len(self.seconds), SHARED_MEMORY_S)
        self.satellites = 11 + 1.1 * drift(rng, len(self.seconds), 900).real

    def record(self, name: str, route: Route, marks: list[int]) -> Fixes:
        """The fixes of a vest carried along a route, its button pressed at the steps in `marks`."""
        rng, kit = self.rng, self.kit
        start_s, end_s = (self.origin_s + step * STEP_S for step in (route.first, route.clock))
        ticks = np.arange(np.ceil(start_s * kit.rate_hz), np.floor(end_s * kit.rate_hz))
        time_s = np.round(ticks / kit.rate_hz, 2)
        position, velocity = _sample(route.path, (time_s - start_s) / STEP_S)
        indoors = np.zeros(len(time_s), dtype=bool)
        for first, last in route.indoors:
            indoors[slice(*np.searchsorted(time_s - self.origin_s, (first * STEP_S, last * STEP_S)))] = True
        poor = self._poorness(time_s, indoors)
        jump = self._jumps(time_s)
        count = len(time_s)
        error = np.interp(time_s, self.seconds, self.bias) + OWN_BIAS_M * self._drift(time_s, OWN_MEMORY_S)
        error += poor * 7 * self._drift(time_s, 20) + NOISE_M * (1 + 3 * poor) * scatter(rng, count) + jump
        velocity += (
            kit.error_scale * (DOPPLER_NOISE_MS * (1 + 4 * poor) + 1.3 * (jump != 0)) * scatter(rng, count)
        )
        satellites = np.interp(time_s, self.seconds, self.satellites) + 0.5 * self._drift(time_s, 60).real
        # Only some jumps give themselves away by a fall in the satellite count.
        satellites = np.maximum(np.round(satellites - 6 * np.maximum(poor, jump.real > 5)), 4)
        fixes = Fixes.of(
            name,
            time_s,
            *self.ground.to_degrees(position + kit.error_scale * error),
            speed_ms=abs(velocity) if kit.doppler else np.nan,
            course_deg=(self.ground.bearing_deg - np.degrees(np.angle(velocity))) % 360
            if kit.doppler
            else np.nan,
            satellites=satellites,
            hdop=np.round(10 / satellites * (1 + poor), 1),
            marks_s=self.origin_s + np.array(marks) * STEP_S,
        )
        lost = self._spells(time_s, DROPOUTS_PER_HOUR, (3, 14)) | indoors & self._spells(time_s, 40, (10, 60))
        return fixes.take(~lost)

    def _drift(self, time_s: Floats, memory_s: float) -> Points:
        return np.interp(time_s, self.seconds, drift(self.rng, len(self.seconds), memory_s))

    def _spans(self, time_s: Floats, per_hour: float, lasting_s: tuple[float, float]) -> list[slice]:
        count = self.rng.poisson(per_hour * min(self.kit.error_scale, 3) * (time_s[-1] - time_s[0]) / 3600)
        starts = self.rng.uniform(time_s[0], time_s[-1], count)
        edges = np.searchsorted(time_s, [starts, starts + self.rng.uniform(*lasting_s, count)])
        return [slice(*edge) for edge in edges.T]

    def _spells(self, time_s: Floats, per_hour: float, lasting_s: tuple[float, float]) -> Bools:
        during = np.zeros(len(time_s), dtype=bool)
        for span in self._spans(time_s, per_hour, lasting_s):
            during[span] = True
        return during

    def _poorness(self, time_s: Floats, indoors: Bools) -> Floats:
        """0 under an open sky, 1 under a roof. A receiver also starts poor, and has the odd poor spell."""
        poor = np.maximum(indoors, 0.8 * np.exp((time_s[0] - time_s) / 20))
        for span in self._spans(time_s, POOR_SPELLS_PER_HOUR, (20, 60)):
            poor[span] = np.maximum(poor[span], 0.6 * np.hanning(len(poor[span])))
        return np.asarray(poor)

    def _jumps(self, time_s: Floats) -> Points:
        """Multipath: the position is metres out for a few seconds."""
        jump = np.zeros(len(time_s), dtype=np.complex128)
        for span in self._spans(time_s, JUMPS_PER_HOUR, (1, 4)):
            jump[span] = np.exp(complex(self.rng.uniform(*np.log(JUMP_M)), self.rng.uniform(0, 2 * np.pi)))
        return jump


def _sample(path: Points, steps: Floats) -> tuple[Points, Points]:
    """Position and velocity between steps, on a Catmull-Rom spline."""
    slope: Points = np.gradient(path)
    index = np.clip(steps.astype(np.int64), 0, len(path) - 2)
    part, rise = steps - index, np.diff(path)[index]
    before, after = slope[index], slope[index + 1]
    square, cube = 3 * rise - 2 * before - after, before + after - 2 * rise
    position = path[index] + part * (before + part * (square + part * cube))
    return position, np.asarray((before + part * (after - before)) / STEP_S, dtype=np.complex128)
