"""Fusing positions with Doppler velocity."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solveh_banded

from touchline.core.arrays import Bools, Floats, Points

AGILITY_M2S3 = 2.5
"""Variance that a player's velocity gains per second, along each axis."""
DRIFT_M2S = 0.02
"""Variance that a receiver's position error gains per second."""
DOPPLER_NOISE_MS = 0.12
OUTLIER_SIGMAS = 4.0
PASSES = 4


@dataclass(frozen=True, eq=False)
class Smoothed:
    path_m: Points
    velocity_ms: Points
    consistent: Bools
    """False where a measurement disagreed with the rest and was given little weight."""


def smooth(time_s: Floats, path_m: Points, doppler_ms: Points, noise_m: Floats) -> Smoothed:
    """The likeliest path and velocity, given the positions and velocities that are not NaN.

    This is the Kalman (Rauch-Tung-Striebel) smoother for white acceleration, solved as one banded
    least-squares problem. Each pass gives less weight to the terms that fitted badly in the last, so a
    stray position, a stray velocity or a lasting jump does not bend the velocity.
    """
    step_s = np.diff(time_s)
    placed, timed = ~np.isnan(path_m), ~np.isnan(doppler_ms)
    seen_m, seen_ms = np.where(placed, path_m, 0), np.where(timed, doppler_ms, 0)
    full_weights = (
        placed / noise_m**2,
        timed / DOPPLER_NOISE_MS**2,
        1 / (AGILITY_M2S3 * step_s**3 / 12 + DRIFT_M2S * step_s),
    )
    turn_weight = 1 / (AGILITY_M2S3 * step_s)
    # A velocity's weight is so high that its own residual would hide a fault, so start from positions.
    weights = [full_weights[0], full_weights[1] / 100, full_weights[2]]
    for _ in range(PASSES):
        place, velocity = _solve(step_s, seen_m, seen_ms, weights, turn_weight)
        slip_m = np.diff(place) - (velocity[:-1] + velocity[1:]) / 2 * step_s
        misfits = [
            np.abs(residual) ** 2 * weight / OUTLIER_SIGMAS**2
            for residual, weight in zip(
                (place - seen_m, velocity - seen_ms, slip_m), full_weights, strict=True
            )
        ]
        weights = [weight / (1 + misfit**2) for weight, misfit in zip(full_weights, misfits, strict=True)]
    slipped = np.r_[False, misfits[2] > 1] | np.r_[misfits[2] > 1, False]
    return Smoothed(place, velocity, (misfits[0] < 1) & (misfits[1] < 1) & ~slipped)


def _solve(
    step_s: Floats,
    seen_m: Points,
    seen_ms: Points,
    weights: list[Floats],
    turn_weight: Floats,
) -> tuple[Points, Points]:
    """Solve the normal equations, with unknowns in the order p0, v0, p1, v1 and so on."""
    place_weight, velocity_weight, slip_weight = weights
    half_s = step_s / 2
    bands = np.zeros((4, len(seen_m), 2))
    # The floor keeps the system solvable when every nearby term has been discounted.
    bands[0, :, 0], bands[0, :, 1] = place_weight, velocity_weight + 1e-9
    for side in (slice(None, -1), slice(1, None)):
        bands[0, side, 0] += slip_weight
        bands[0, side, 1] += slip_weight * half_s**2 + turn_weight
    bands[1, :-1, 0] += slip_weight * half_s
    bands[1, 1:, 0] -= slip_weight * half_s
    bands[1, :-1, 1] = -slip_weight * half_s
    bands[2, :-1, 0] = -slip_weight
    bands[2, :-1, 1] = slip_weight * half_s**2 - turn_weight
    bands[3, :-1, 0] = slip_weight * half_s
    known = np.column_stack([place_weight * seen_m, velocity_weight * seen_ms]).ravel()
    solved = solveh_banded(
        bands.reshape(4, -1), np.column_stack([known.real, known.imag]), lower=True, check_finite=False
    )
    states = solved[:, 0] + 1j * solved[:, 1]
    return states[0::2], states[1::2]
