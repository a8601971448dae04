"""Teams and their players."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database
from touchline.core.load.zones import DEFAULT_ZONES, Zones, parse_zones
from touchline.core.session.wearers import Player

LONGEST_NAME = 100
Standing = Literal["member", "trialist", "left"]
"""One who has left keeps her history, but is no longer offered a vest."""


class Refused(TouchlineError):
    """Something that the coach entered cannot be right."""


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    zones: Zones


class Club:
    def __init__(self, database: Database) -> None:
        self._database = database

    def teams(self) -> list[Team]:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT * FROM teams ORDER BY name").fetchall()
        return [Team(row["id"], row["name"], parse_zones(row["zones"])) for row in rows]

    def players(self) -> list[Player]:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT id, name, team_id FROM players").fetchall()
        return sorted((Player(*row) for row in rows), key=lambda player: player.name.casefold())

    def standings(self) -> dict[int, Standing]:
        """By player id."""
        with self._database.reading() as connection:
            return dict(connection.execute("SELECT id, standing FROM players").fetchall())

    def add_team(self, name: str, zones: Zones = DEFAULT_ZONES) -> Team:
        with self._naming(name) as (connection, name):
            row = connection.execute("INSERT INTO teams VALUES (NULL, ?, ?) RETURNING id", (name, zones.text))
            return Team(row.fetchone()["id"], name, zones)

    def add_player(self, team: Team, name: str, standing: Standing = "member") -> Player:
        with self._naming(name) as (connection, name):
            row = connection.execute(
                "INSERT INTO players VALUES (NULL, ?, ?, ?) RETURNING id", (team.id, name, standing)
            )
            return Player(row.fetchone()["id"], name, team.id)

    def rename_team(self, team: Team, name: str) -> None:
        with self._naming(name) as (connection, name):
            connection.execute("UPDATE teams SET name = ? WHERE id = ?", (name, team.id))

    def rename_player(self, player: Player, name: str) -> None:
        with self._naming(name) as (connection, name):
            connection.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.id))

    def set_zones(self, team: Team, zones: Zones) -> None:
        """Its past sessions follow at the next `Library.refresh`, so that its weeks stay comparable."""
        with self._database.writing() as connection:
            connection.execute("UPDATE teams SET zones = ? WHERE id = ?", (zones.text, team.id))
            connection.execute(
                """UPDATE sessions SET zones = NULL WHERE id IN
                   (SELECT session_id FROM figures LEFT JOIN players ON players.id = player_id
                    WHERE team_id = ? OR player_id IS NULL)""",
                (team.id,),
            )

    @contextmanager
    def _naming(self, name: str) -> Iterator[tuple[sqlite3.Connection, str]]:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refused(f"A name needs 1 to {LONGEST_NAME} characters.")
        try:
            with self._database.writing() as connection:
                yield connection, name
        except sqlite3.IntegrityError as error:
            raise Refused(
                f"There is already a {name}. Add an initial or a number to tell them apart."
            ) from error
