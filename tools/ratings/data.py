"""The public Wyscout data, as the folder that the model cards describe."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click
import numpy as np
import polars as pl

from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.events import Events
from touchline.core.readers.wyscout import read_event_file

SEED = 0
FOLDS = 5
folder_argument = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))


@dataclass(frozen=True, eq=False)
class Season:
    """A *side* is one team in one match. Sides 2n and 2n + 1 are the two of match n."""

    folder: Path

    def table(self, name: str) -> pl.DataFrame:
        return pl.read_parquet(self.folder / f"{name}.parquet")

    @cached_property
    def events(self) -> Events:
        files = map(read_event_file, sorted(self.folder.glob("events_*.parquet")))
        return Events.joined([one.events for one in files if one.events])

    @cached_property
    def matches(self) -> pl.DataFrame:
        """By id."""
        played = pl.col("match_id").is_in(np.unique(self.events.match).tolist())
        return self.table("matches").filter(played).sort("match_id")

    @cached_property
    def won(self) -> Bools:
        """For each side, after extra time if there was any."""
        home, away = (
            np.maximum(self.matches[f"{side}_score"], self.matches[f"{side}_score_et"].fill_null(0))
            for side in ("home", "away")
        )
        return np.column_stack([home > away, away > home]).ravel()

    @cached_property
    def fold(self) -> Ints:
        """For each side. Both sides of a match share one."""
        return np.repeat(np.random.default_rng(SEED).permutation(len(self.matches)) % FOLDS, 2)

    def side_of(self, match: Ints, team: Ints) -> Ints:
        row = np.searchsorted(self.matches["match_id"].to_numpy(), match)
        return np.asarray(2 * row + (self.matches["home_team_id"].to_numpy()[row] != team))

    def by_side(self, side: Ints, rows: Floats) -> Floats:
        return np.column_stack([np.bincount(side, column, len(self.won)) for column in rows.T])

    @cached_property
    def lineups(self) -> pl.DataFrame:
        """Those who played, by side, with their minutes, listed role and the match's date."""
        played = (
            self.table("lineups")
            .filter("played")
            .join(self.matches.select("match_id", "date_utc"), on="match_id")
            .join(self.table("players").select("player_id", "role"), on="player_id")
        )
        side = self.side_of(played["match_id"].to_numpy(), played["team_id"].to_numpy())
        return played.with_columns(side=side).sort("side", "player_id")

    def in_lineups(self, match: Ints, player: Ints, values: Floats) -> Floats:
        """The values in the order of the line-ups, with NaN for a player who has none."""
        keys = ["match_id", "player_id"]
        given = pl.DataFrame({"match_id": match, "player_id": player, "value": values}).unique(
            keys, keep="first"
        )
        rows = self.lineups.select(pl.col(keys).cast(pl.Int64))
        return rows.join(given, on=keys, how="left", maintain_order="left")["value"].to_numpy()
