"""The open tracking that the shipped model learns from, as tables in Parquet."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from tools.roles.tracking import read_sides
from tools.value.examples import Examples, Shots, examples_of
from touchline.core.arrays import Floats, Ints
from touchline.core.frames import Frames
from touchline.core.tactics.team import points_of
from touchline.core.value.motion import FASTEST_PLAYER_MS, Motion, capped, carried_on

CLOCK = (pl.col("t_s").cast(pl.Float64) + (pl.col("period").cast(pl.Float64) - 1) * 3600).alias("clock")
TEAMS = {"home": 1.0, "away": -1.0}


def read_examples(folder: Path) -> Iterator[Examples]:
    """One for each match. A folder with a table of the ball alone has players only in some frames."""
    sides = read_sides(folder)
    matches = pl.read_parquet(folder / "matches.parquet").iter_rows(named=True)
    for match, home, away in zip(matches, sides[::2], sides[1::2], strict=True):
        tables = {
            path.stem: pl.read_parquet(path).filter(match_id=match["match_id"]).with_columns(CLOCK)
            for path in folder.glob("*.parquet")
            if path.stem in ("frames", "frame_state", "events", "ball")
        }
        frames = replace(home.frames, opponents_xy_m=-away.frames.xy_m)
        turns = np.array([match["home_dir_p1"], match["home_dir_p2"]])
        yield (_sparse if "ball" in tables else _continuous)(frames, tables, turns)


def _with_ball(frames: Frames, ball: pl.DataFrame, state: pl.DataFrame, turns: Ints) -> Frames:
    clock = pl.DataFrame({"clock": frames.time_s})
    ball_xy_m, holder = (
        clock.join(table.unique("clock", keep="first"), on="clock", how="left", maintain_order="left")
        for table in (ball, state)
    )
    return replace(
        frames,
        ball_xy_m=ball_xy_m.select("x", "y").to_numpy().astype(float) * turns[frames.period, None],
        possession=_team(holder["possession_team"]),
    )


def _team(names: pl.Series) -> Floats:
    return names.cast(pl.String).replace_strict(TEAMS, default=np.nan).to_numpy()


def _continuous(frames: Frames, tables: dict[str, pl.DataFrame], turns: Ints) -> Examples:
    frames = _with_ball(frames, tables["frames"].filter(team="ball"), tables["frame_state"], turns)
    assert frames.possession is not None
    shots = tables["events"].filter(pl.col("is_shot") | pl.col("is_goal"))
    team = _team(shots["scoring_team"].cast(pl.String).fill_null(shots["team"].cast(pl.String)))
    return examples_of(
        replace(frames, possession=np.nan_to_num(frames.possession)),
        Shots(shots["clock"].to_numpy(), team, shots["is_goal"].to_numpy()),
    )


def _sparse(frames: Frames, tables: dict[str, pl.DataFrame], turns: Ints) -> Examples:
    """The ball is continuous. Velocities, and whether a shot or a goal follows, come with the frames."""
    state = tables["frame_state"].unique("clock", keep="first").sort("clock")
    ball = pl.concat(
        [table.select("clock", "x", "y") for table in (tables["ball"], tables["frames"].filter(team="ball"))],
        how="vertical_relaxed",
    )
    time_s = np.union1d(ball["clock"].to_numpy(), state["clock"].to_numpy())
    nobody = np.empty((len(time_s), 0, 2))
    frames = replace(
        frames, time_s=time_s, period=(time_s // 3600).astype(np.int64), xy_m=nobody, opponents_xy_m=nobody
    )
    frames = _with_ball(frames, ball, state, turns)
    assert frames.possession is not None
    rows = np.searchsorted(time_s, state["clock"].to_numpy())
    home, away = (_motion(tables["frames"].filter(team=team), time_s[rows], turns) for team in TEAMS)
    no_shots = Shots(np.empty(0), np.empty(0), np.empty(0, dtype=bool))
    examples = examples_of(
        replace(frames, possession=carried_on(frames.possession)), no_shots, rows, (home, away)
    )
    examples.targets[:, :2] = state.select("scores_10s", "shot_10s").to_numpy()
    return examples


def _motion(players: pl.DataFrame, time_s: Floats, turns: Ints) -> Motion:
    column = np.unique(players["player"].to_numpy(), return_inverse=True)[1]
    values = np.full((len(time_s), column.max() + 1, 4), np.nan)
    row = np.searchsorted(time_s, players["clock"].to_numpy())
    values[row, column] = players.select("x", "y", "vx", "vy").to_numpy()
    values *= turns[(time_s // 3600).astype(int), None, None]
    return Motion(points_of(values[..., :2]), capped(points_of(values[..., 2:]), FASTEST_PLAYER_MS))
