"""Labelled tracking, cut down to what one team's vests would see. docs/models.md gives the tables' layout."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.random import Generator

from touchline.core.arrays import Bools, Floats
from touchline.core.frames import Frames

GPS_ERROR_M = 1.5
"""Along each axis."""
ERROR_MEMORY_S = 150

_PROVIDER_ROLES = {
    "GK": "GK",
    "CB": "CB LCB RCB",
    "LB": "LB LWB",
    "RB": "RB RWB",
    "CDM": "DM LDM RDM",
    "CM": "CM LM RM",
    "CAM": "AM",
    "LW": "LW LF",
    "RW": "RW RF",
    "ST": "CF",
}
ROLE_OF = {theirs: ours for ours, labels in _PROVIDER_ROLES.items() for theirs in labels.split()}


@dataclass(frozen=True, eq=False)
class Side:
    """One team in one match."""

    match: str
    team: str
    frames: Frames
    roles: tuple[str | None, ...]
    starters: Bools
    speed_ms: Floats
    """(frames, players), if the provider gives velocities."""

    def during(self, rows: Bools | slice) -> Self:
        frames = self.frames
        cut = replace(frames, time_s=frames.time_s[rows], period=frames.period[rows], xy_m=frames.xy_m[rows])
        return replace(self, frames=cut, speed_ms=self.speed_ms[rows])

    def half(self, period: int) -> Self:
        return self.during(self.frames.period == period)

    def without(self, players: Bools) -> Self:
        """As if these wore no vest."""
        return self.at(np.where(players[:, None], np.nan, self.frames.xy_m))

    def outfield(self) -> Self:
        return self.without(np.array([role == "GK" for role in self.roles]))

    def at(self, xy_m: Floats) -> Self:
        return replace(self, frames=replace(self.frames, xy_m=xy_m))

    def with_gps_error(self, rng: Generator) -> Self:
        """Each vest's own error wanders slowly, so that averaging does not remove it."""
        error_m = rng.normal(0, GPS_ERROR_M, self.frames.xy_m.shape)
        for row, kept in enumerate(np.exp(-np.diff(self.frames.time_s) / ERROR_MEMORY_S), start=1):
            error_m[row] = kept * error_m[row - 1] + np.sqrt(1 - kept**2) * error_m[row]
        return self.at(self.frames.xy_m + error_m)


def read_sides(folder: Path) -> list[Side]:
    tracking, players = (pl.read_parquet(folder / f"{name}.parquet") for name in ("frames", "players"))
    return [
        side
        for match in pl.read_parquet(folder / "matches.parquet").iter_rows(named=True)
        for side in _sides(
            match, *(table.filter(match_id=match["match_id"]) for table in (tracking, players))
        )
    ]


def _sides(match: dict[str, Any], tracking: pl.DataFrame, players: pl.DataFrame) -> Iterator[Side]:
    for team, turn in (("home", 1), ("away", -1)):
        rows = tracking.filter(team=team).join(players.filter(team=team), on="player", how="semi")
        squad = players.filter(team=team).join(rows, on="player", how="semi").sort("player")
        clock = (rows["t_s"].cast(pl.Float64) + (rows["period"].cast(pl.Float64) - 1) * 3600).to_numpy()
        time_s, frame = np.unique(clock, return_inverse=True)
        period = (time_s // 3600).astype(np.int64)
        column = np.searchsorted(squad["player"].to_numpy(), rows["player"].to_numpy())
        xy_m = np.full((len(time_s), len(squad), 2), np.nan)
        xy_m[frame, column] = rows.select("x", "y").to_numpy()
        xy_m *= turn * np.array([match["home_dir_p1"], match["home_dir_p2"]])[period, None, None]
        speed_ms = np.full(xy_m.shape[:2], np.nan)
        if "vx" in rows.columns:
            speed_ms[frame, column] = np.hypot(rows["vx"].to_numpy(), rows["vy"].to_numpy())
        names = tuple(map(str, squad["player"]))
        frames = Frames(time_s, period, names, xy_m, match["pitch_length"], match["pitch_width"])
        roles = tuple(ROLE_OF.get(label) for label in squad["position"])
        yield Side(str(match["match_id"]), team, frames, roles, squad["starter"].to_numpy(), speed_ms)
