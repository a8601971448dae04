"""Teams and their players."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database
from touchline.core.load.zones import DEFAULT_ZONES, Zones, parse_zones
from touchline.core.session.wearers import Player

LONGEST_NAME = 100
FIRST_TEAM = "My team"
"""For players who are added before any team is."""
Standing = Literal["member", "trialist", "left"]
"""One who has left keeps her history, but is no longer offered a vest."""


class Refused(TouchlineError):
    """Something that the coach entered cannot be right."""


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    zones: Zones


@dataclass(frozen=True)
class Listed:
    """A line of a team sheet."""

    name: str
    team: str
    standing: Standing = "member"


def name_key(name: str) -> str:
    """The same for every way of typing one name."""
    return _tidied(name).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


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
            return _insert_team(connection, name, zones)

    def add_player(self, team: Team, name: str, standing: Standing = "member") -> Player:
        with self._naming(name) as (connection, name):
            return _insert_player(connection, team.id, name, standing)

    def rename_team(self, team: Team, name: str) -> None:
        with self._naming(name) as (connection, name):
            connection.execute("UPDATE teams SET name = ? WHERE id = ?", (name, team.id))

    def rename_player(self, player: Player, name: str) -> None:
        with self._naming(name) as (connection, name):
            connection.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.id))

    def enrol(self, listed: Iterable[Listed]) -> list[Player]:
        """All or none. Teams are made as needed, and a name that its team already has is passed over."""
        added = []
        with self._database.writing() as connection:
            teams = {name_key(row["name"]): row["id"] for row in connection.execute("SELECT * FROM teams")}
            known = {
                (row["team_id"], name_key(row["name"])) for row in connection.execute("SELECT * FROM players")
            }
            for one in listed:
                name, team = _checked(one.name), _checked(one.team)
                if name_key(team) not in teams:
                    teams[name_key(team)] = _insert_team(connection, team, DEFAULT_ZONES).id
                team_id = teams[name_key(team)]
                if (team_id, name_key(name)) not in known:
                    known.add((team_id, name_key(name)))
                    added.append(_insert_player(connection, team_id, name, one.standing))
        return added

    def set_standing(self, player: Player, standing: Standing) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE players SET standing = ? WHERE id = ?", (standing, player.id))

    def move_player(self, player: Player, team: Team) -> None:
        """Her history goes with her."""
        with self._naming(player.name) as (connection, _):
            connection.execute("UPDATE players SET team_id = ? WHERE id = ?", (team.id, player.id))
            connection.execute("DELETE FROM hand_outs WHERE player_id = ?", (player.id,))
            connection.execute(
                """UPDATE sessions SET zones = NULL
                   WHERE id IN (SELECT session_id FROM figures WHERE player_id = ?)""",
                (player.id,),
            )

    def remove_team(self, team: Team) -> None:
        try:
            with self._database.writing() as connection:
                connection.execute("DELETE FROM teams WHERE id = ?", (team.id,))
        except sqlite3.IntegrityError as error:
            raise Refused(f"{team.name} still has players or sessions, so it cannot be removed.") from error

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
        name = _checked(name)
        try:
            with self._database.writing() as connection:
                yield connection, name
        except sqlite3.IntegrityError as error:
            raise Refused(
                f"There is already a {name}. Add an initial or a number to tell them apart."
            ) from error


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _checked(name: str) -> str:
    if not 0 < len(name := _tidied(name)) <= LONGEST_NAME:
        raise Refused(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name


def _insert_team(connection: sqlite3.Connection, name: str, zones: Zones) -> Team:
    row = connection.execute("INSERT INTO teams VALUES (NULL, ?, ?) RETURNING id", (name, zones.text))
    return Team(row.fetchone()["id"], name, zones)


def _insert_player(connection: sqlite3.Connection, team_id: int, name: str, standing: Standing) -> Player:
    row = connection.execute(
        "INSERT INTO players VALUES (NULL, ?, ?, ?) RETURNING id", (team_id, name, standing)
    )
    return Player(row.fetchone()["id"], name, team_id)
