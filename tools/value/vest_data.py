"""Tracking cut down to what one team's vests see, a second at a time, with what really happened."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator
from scipy.signal import lfilter

from tools.roles.tracking import ERROR_MEMORY_S, GPS_ERROR_M, Side, read_sides
from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points
from touchline.core.simulation.receiver import NOISE_M
from touchline.core.tactics.team import points_of

LONGEST_JOIN_S = 7.0
"""Sparse frames this close are joined by a curve."""
LONGEST_RUN_ON_S = 1.6
PERIOD_S = 3600
"""Where `read_sides` starts the second period."""


@dataclass(frozen=True, eq=False)
class Half:
    """One team's outfield players in one period, attacking +x."""

    match: int
    team: str
    period: int
    size_m: tuple[float, float]
    time_s: Floats
    points_m: Points
    velocity_ms: Points
    ours: Floats
    """(frames,) 1 if we have the ball, 0 if they have, NaN if it is dead."""
    ball_s: Floats
    ball_m: Points
    shots_s: tuple[Floats, Floats]
    goals_s: tuple[Floats, Floats]
    """Ours, then theirs."""

    @property
    def continuous(self) -> bool:
        return bool(np.median(np.diff(self.time_s)) <= 1)

    def row_at(self, time_s: Floats) -> Ints:
        return np.maximum(np.searchsorted(self.time_s, time_s + 1e-3) - 1, 0)

    def players_at(self, time_s: Floats, known_until_s: Floats | float = np.inf) -> Points:
        """On a cubic Hermite curve between frames, or run on briefly from the nearest; else nowhere."""
        last = self.row_at(np.minimum(known_until_s, self.time_s[-1]))
        first = np.minimum(self.row_at(time_s), last)
        second = np.minimum(first + 1, last)
        gap_s, since_s = self.time_s[second] - self.time_s[first], time_s - self.time_s[first]
        share = (since_s / np.maximum(gap_s, 1e-3))[..., None]
        rise = self.points_m[second] - self.points_m[first]
        start, end = (self.velocity_ms[row] * gap_s[..., None] for row in (first, second))
        bend = 3 * rise - 2 * start - end + share * (start + end - 2 * rise)
        curve = self.points_m[first] + share * (start + share * bend)
        nearest = np.where(since_s > gap_s / 2, second, first)
        off_s = (time_s - self.time_s[nearest])[..., None]
        run_on = self.points_m[nearest] + off_s * self.velocity_ms[nearest]
        joined = ((gap_s > 0) & (gap_s <= LONGEST_JOIN_S) & (since_s >= 0))[..., None]
        return np.where(joined, curve, np.where(np.abs(off_s) <= LONGEST_RUN_ON_S, run_on, NOWHERE))

    def ball_at(self, time_s: Floats) -> Points:
        after = np.minimum(np.searchsorted(self.ball_s, time_s - 0.25), len(self.ball_s) - 1)
        near = np.abs(self.ball_s[after] - time_s) <= 0.3
        return np.where(near, np.interp(time_s, self.ball_s, self.ball_m), NOWHERE)

    def seconds(self, offset_s: float = 0) -> Floats:
        return np.arange(self.time_s[0] + offset_s, self.time_s[-1])


def soon(events_s: Floats, time_s: Floats) -> Bools:
    return np.asarray(
        np.searchsorted(events_s, time_s + 10, "right") > np.searchsorted(events_s, time_s - 1e-3)
    )


def with_gps_error(points_m: Points, rng: Generator) -> Points:
    """For (..., seconds, players): each vest's error wanders slowly, and each fix has noise of its own."""
    gusts, noise = rng.standard_normal((2, *points_m.shape, 2), np.float32).view(np.complex64)[..., 0]
    kept = np.exp(-1 / ERROR_MEMORY_S)
    gusts[..., 1:, :] *= np.sqrt(1 - kept**2)
    return np.asarray(points_m + GPS_ERROR_M * lfilter([1], [1, -kept], gusts, axis=-2) + NOISE_M * noise)


def read_halves(folder: Path) -> list[Half]:
    """From tables in the layout of the A-League or the Metrica folder, which docs/models.md gives."""
    tables = {path.stem: pl.read_parquet(path) for path in folder.glob("*.parquet")}
    tables.setdefault("ball", tables["frames"].filter(team="ball"))
    matches = [str(match) for match in tables["matches"]["match_id"]]
    halves = []
    for side in read_sides(folder):
        number = matches.index(side.match)
        match = tables["matches"].row(number, named=True)
        for period in (0, 1):
            turn = match[f"home_dir_p{period + 1}"] * (1 if side.team == "home" else -1)
            own = {
                name: _of(tables[name], side.match, period)
                for name in ("frames", "frame_state", "ball", "events")
            }
            halves.append(_half(side.outfield().half(period), number, period, turn, own))
    return halves


def _of(table: pl.DataFrame, match: str, period: int) -> pl.DataFrame:
    rows = table.filter(pl.col("match_id").cast(str) == match) if "match_id" in table.columns else table
    return rows.filter(period=period + 1).sort("t_s")


def _half(side: Side, match: int, period: int, turn: int, tables: dict[str, pl.DataFrame]) -> Half:
    frames, state, ball = side.frames, tables["frame_state"], tables["ball"].drop_nulls(["x", "y"])
    time_s, points_m = frames.time_s - period * PERIOD_S, points_of(frames.xy_m)
    velocity_ms = np.nan_to_num(np.gradient(points_m, time_s, axis=0))
    if "vx" in tables["frames"].columns:
        rows = tables["frames"].filter(pl.col("player").cast(str).is_in(frames.names), team=side.team)
        column = np.searchsorted(np.array(frames.names, int), rows["player"].to_numpy())
        frame = np.searchsorted(time_s, rows["t_s"].to_numpy() - 1e-3)
        velocity_ms[frame, column] = np.nan_to_num(turn * points_of(rows.select("vx", "vy").to_numpy()))
    holder = state.select((pl.col("possession_team") == side.team).cast(float)).to_numpy()[:, 0]
    ours = holder[np.searchsorted(state["t_s"].to_numpy(), time_s - 1e-3)]
    ball_m = turn * points_of(ball.select("x", "y").to_numpy().astype(float))
    size_m = float(frames.length_m), float(frames.width_m)
    outcomes = _outcomes(tables["events"], side.team)
    return Half(
        match,
        side.team,
        period,
        size_m,
        time_s,
        points_m,
        velocity_ms,
        ours,
        ball["t_s"].to_numpy(),
        ball_m,
        *outcomes,
    )


def _outcomes(events: pl.DataFrame, team: str) -> list[tuple[Floats, Floats]]:
    """The times of shots, then of goals."""
    if "is_shot" in events.columns:
        kinds = ("is_shot", "team", "t_s"), ("is_goal", "scoring_team", "end_t_s")
    else:
        goal = pl.col("game_interruption_after") == "goal_for"
        events = events.with_columns(is_shot=pl.col("end_type") == "shot", is_goal=goal)
        kinds = ("is_shot", "team", "t_end_s"), ("is_goal", "team", "t_end_s")
    return [
        (
            events.filter(kind, pl.col(by) == team)[when].sort().to_numpy(),
            events.filter(kind, pl.col(by) != team)[when].sort().to_numpy(),
        )
        for kind, by, when in kinds
    ]
