"""The simulator's clock and random motion. A point or a velocity is a complex number, x + iy."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from touchline.core.arrays import Floats

Points = NDArray[np.complex128]

STEP_S = 0.4
ADULT_TOP_MS = 8.8
ADULT_PUSH_MS2 = 5.5
NOWHERE = complex(np.nan, np.nan)


def steps_in(seconds: float) -> int:
    return round(seconds / STEP_S)


def to_xy(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def steer(velocity: Points, wanted: Points, pace: float) -> Points:
    """The velocity a step later, turned towards the one wanted by legs with `pace` of an adult's power."""
    push, most = (wanted - velocity) * 0.38, ADULT_PUSH_MS2 * pace * STEP_S
    return np.asarray(velocity + push * (most / np.hypot(abs(push), most)))


def scatter(rng: Generator, *shape: int) -> Points:
    """Independent points, standard normal along each axis."""
    return rng.standard_normal((*shape, 2)).view(np.complex128)[..., 0]


def drift(rng: Generator, count: int, memory: float, *, smooth: bool = False) -> Points:
    """A wandering point, standard normal along each axis, that forgets itself over `memory` samples.

    A first-order Gauss-Markov process, or a second-order one, which has a velocity, if `smooth`.
    """
    size = 1 << int(count + 3 * memory).bit_length()
    gain = (1 + (2 * np.pi * memory * np.fft.fftfreq(size)) ** 2) ** (-1 if smooth else -0.5)
    return np.fft.ifft(scatter(rng, size) * gain)[:count] * (size / float(np.linalg.norm(gain)))


def drifts(rng: Generator, steps: int, players: int, memory_s: float) -> Points:
    """(steps, players) smooth drifts, one for each player."""
    paths = [drift(rng, steps, memory_s / STEP_S, smooth=True) for _ in range(players)]
    return np.stack(paths, axis=1)
