"""Where each player will be in one to five seconds, from her own and her team-mates' recent movement."""

from dataclasses import dataclass

import numpy as np

from touchline.core.analysis import Analysis
from touchline.core.arrays import NOWHERE, Bools, Floats, Points
from touchline.core.frames import Frames
from touchline.core.tactics.team import points_of
from touchline.core.value.ball import on_standard_pitch
from touchline.core.value.vest.inputs import as_columns, steps_ms
from touchline.core.value.vest.live import has_fixes, reported
from touchline.models.runner import Model, load

AHEAD_S = (1, 2, 3, 4, 5)
HISTORY_S = 7
"""Positions a second apart, the present one included."""
MIRROR = np.array([1, *[1, -1] * HISTORY_S, 1, 1, -1, 1])
"""Turns the columns of `describe_runs` left for right."""


def describe_runs(
    history_m: Points, now_ms: Points, exact: bool | Bools, size_m: tuple[float, float]
) -> Floats:
    """(rows, players, columns) from (rows, `HISTORY_S`, players) positions and the receivers' own velocity.

    The columns: whether she is seen, her place, and her steps from the latest back; whether her velocity is
    known, and how it differs from her latest step; whether the positions are free of GPS error.
    """
    steps = np.moveaxis(steps_ms(history_m), 1, 0)[:0:-1]
    place_m = on_standard_pitch(history_m[:, -1], *size_m)
    exactly = np.broadcast_to(np.reshape(exact, (-1, 1, 1)), (*place_m.shape, 1))
    return np.concatenate(
        [as_columns(place_m, *steps), as_columns(now_ms - np.nan_to_num(steps[0])), exactly], -1
    )


def forecast_m(runs: Floats, model: Model | None = None) -> Points:
    """(rows, players, `AHEAD_S`): how far each will have moved, from `describe_runs`."""
    model = model or load("forecast")
    moves_m = (points_of(model(runs)) + points_of(model(runs * MIRROR)).conj()) / 2
    return np.where(runs[..., :1] > 0, moves_m, NOWHERE)


@dataclass(frozen=True, eq=False)
class Forecaster:
    frames: Frames
    """A second apart."""
    points_m: Points
    now_ms: Points
    exact: bool

    def moves_m(self, frame: float) -> Points:
        """(players, `AHEAD_S`), blended between the forecasts of the two frames around."""
        period, whole = self.frames.period, int(frame)
        rows = np.minimum([whole, whole + 1], len(period) - 1)
        past = rows[:, None] + np.arange(1 - HISTORY_S, 1)
        history_m = np.where(
            (past >= np.searchsorted(period, period[rows, None]))[..., None],
            self.points_m[past.clip(0)],
            NOWHERE,
        )
        size_m = self.frames.length_m, self.frames.width_m
        first, second = forecast_m(describe_runs(history_m, self.now_ms[rows], self.exact, size_m))
        return np.asarray(first + np.nan_to_num(second - first) * (frame - whole))


def forecaster_of(analysis: Analysis) -> Forecaster:
    """It reads each player's vest as reported, since a cleaned track knows a little of the future."""
    frames, session = analysis.frames, analysis.session
    points_m = points_of(frames.xy_m)
    load("forecast")  # now, so that the first forecast need not wait for the file
    if not has_fixes(session):
        return Forecaster(frames, points_m, np.full(points_m.shape, NOWHERE), exact=True)
    places_m, velocities_ms = reported(session, frames)
    keys = [one.track.key for one in session.appearances]
    worn = np.zeros(points_m.shape, dtype=np.int64)
    for column, result in enumerate(analysis.players[: len(frames.names)]):
        hers = np.flatnonzero(np.isin(keys, result.vests))
        away_m = np.nan_to_num(np.abs(places_m[:, hers] - points_m[:, column, None]), nan=np.inf)
        worn[:, column] = hers[away_m.argmin(axis=1)]
    own_m, own_ms = (np.take_along_axis(series, worn, axis=1) for series in (places_m, velocities_ms))
    return Forecaster(frames, np.where(np.isnan(points_m), NOWHERE, own_m), own_ms, exact=False)
