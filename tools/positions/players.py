"""The public FIFA ratings, split by player."""

from dataclasses import dataclass, fields
from pathlib import Path

import click
import numpy as np
import polars as pl

from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.players.positions.attributes import ATTRIBUTES, KEEPING, MIDDLE_STEP, STEP_SD, places
from touchline.core.tactics.labels import KEEPER, ROLES

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDED = {"LWB": "LB", "RWB": "RB", "CF": "ST"}
SHARES = {"M": (0.80, 0.88), "F": (0.65, 0.75)}
"""Where training and validation end. Women are few, so more of them are kept for the test."""
KEEPING_AT_STEPS = (8, 12, 16, 56, 72)
"""Keeping has two separate humps, so its steps are fixed: 1 to 3 for outfielders, 4 and 5 for keepers."""
LATEST_OF_MEN = 22


@dataclass(frozen=True)
class Players:
    """A row for each player and edition."""

    id: Ints
    edition: Ints
    woman: Bools
    ratings: Floats
    steps: Floats
    """Unrounded, against the outfielders of the same edition and sex."""
    plays: Bools
    first_listed: Ints
    """A number for her main position, with left and right alike and nothing folded."""

    def __len__(self) -> int:
        return len(self.id)

    def take(self, rows: Ints | Bools) -> "Players":
        return Players(*(getattr(self, one.name)[rows] for one in fields(self)))

    @property
    def cohort(self) -> Ints:
        return 2 * self.edition + self.woman

    @property
    def men(self) -> "Players":
        """Of the latest edition."""
        return self.take(~self.woman & (self.edition == LATEST_OF_MEN))

    @property
    def women(self) -> "Players":
        """Each once, in her latest edition."""
        rows = np.flatnonzero(self.woman)[np.argsort(-self.edition[self.woman], kind="stable")]
        return self.take(rows[np.unique(self.id[rows], return_index=True)[1]])

    @property
    def recent(self) -> "Players":
        return self.take(self.edition >= LATEST_OF_MEN - 2)


def read_players(folder: Path) -> tuple[Players, Players, Players]:
    """For training, validation and the test. All of a player's editions are in one of them."""
    work_rates = {"Low": 1, "Medium": 2, "High": 3}
    table = pl.concat(
        [pl.read_parquet(folder / f"players_{sex}.parquet") for sex in ("male", "female")],
        how="vertical_relaxed",
    ).with_columns(
        pl.col("^.*_work_rate$").cast(pl.String).replace_strict(work_rates, default=None),
        left_foot=pl.col("preferred_foot") == "Left",
    )
    listed = [text.replace(",", " ").split() for text in table["positions"]]
    folded = [{FOLDED.get(role, role) for role in roles} for roles in listed]
    ratings = table.select(pl.col(ATTRIBUTES).cast(pl.Float64)).to_numpy(order="c")
    everyone = Players(
        table["player_id"].cast(pl.Int64).to_numpy(),
        table["edition"].cast(pl.Int64).to_numpy(),
        (table["gender"] == "F").to_numpy(),
        ratings,
        np.full_like(ratings, np.nan),
        np.array([[role in roles for role in ROLES] for roles in folded]),
        np.unique([roles[0].replace("R", "L") for roles in listed], return_inverse=True)[1],
    )
    ids, which = np.unique(everyone.id, return_inverse=True)
    lot = np.random.default_rng(0).random(len(ids))[which]
    part = np.where(everyone.woman, np.digitize(lot, SHARES["F"]), np.digitize(lot, SHARES["M"]))
    _fill_steps(everyone, part == 0)
    return everyone.take(part == 0), everyone.take(part == 1), everyone.take(part == 2)


def _fill_steps(players: Players, training: Bools) -> None:
    for cohort in np.unique(players.cohort):
        rows = players.cohort == cohort
        peers = np.ma.masked_invalid(players.ratings[rows & training & ~players.plays[:, KEEPER]])
        apart = (players.ratings[rows] - peers.mean(axis=0)) / peers.std(axis=0)
        players.steps[rows] = MIDDLE_STEP + apart.filled(np.nan) / STEP_SD
    keeping = places(KEEPING)
    players.steps[:, keeping] = np.interp(players.ratings[:, keeping], KEEPING_AT_STEPS, range(1, 6))
