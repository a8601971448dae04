"""What the coach says about sessions. It is tied to vest and time, and wins over what was detected."""

import json
import sqlite3
from collections.abc import Iterable, Sequence

from touchline.core.library.cache.layout import pitch_from_json, pitch_to_json
from touchline.core.library.club import Refused
from touchline.core.library.database import Database
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span, inside, total_s, without
from touchline.core.tactics.labels import ROLES
from touchline.core.tactics.told import ToldRole, Worn

MOST_MINUTES = 300
STEER_DETECTION = ("given_pitches", "told_sessions", "told_stints")

_PLAYER = "players.id, players.name, players.team_id"
_ABOUT_SESSION = """vest IN (SELECT value FROM json_each(:vests))
    AND time_s BETWEEN :start_s - 3 * 3600 AND :end_s + 3 * 3600
    AND (time_s BETWEEN :start_s AND :end_s OR NOT EXISTS (
        SELECT 1 FROM sessions JOIN (SELECT session_id, vest AS theirs FROM session_vests)
            ON session_id = sessions.id
        WHERE theirs = vest
            AND max(start_s - time_s, time_s - end_s) < max(:start_s - time_s, time_s - :end_s)))"""
"""A row is about the vest's nearest session, since a correction can leave its time outside every one."""


class Statements:
    def __init__(self, database: Database) -> None:
        self._database = database

    def wearings(self, span: Span) -> tuple[Wearing, ...]:
        with self._database.reading() as connection:
            rows = connection.execute(
                f"""SELECT vest, start_s, end_s, {_PLAYER}
                    FROM wearers JOIN players ON players.id = player_id
                    WHERE start_s < ? AND end_s > ? ORDER BY start_s""",
                (span.end_s, span.start_s),
            ).fetchall()
        return tuple(Wearing(row[0], Span(*row[1:3]), Player(*row[3:])) for row in rows)

    def set_wearer(self, vest: str, span: Span, player: Player | None) -> None:
        """For that time the vest is hers (or nobody's), and she wears no other."""
        if span.duration_s <= 0:
            raise Refused("The time for which a vest was worn must end after it starts.")
        with self._database.writing() as connection:
            displaced = connection.execute(
                """DELETE FROM wearers
                   WHERE start_s < ? AND end_s > ? AND (vest = ? OR player_id = ?) RETURNING *""",
                (span.end_s, span.start_s, vest, player.id if player else None),
            ).fetchall()
            rows = outside(displaced, span)
            rows += [(vest, span.start_s, span.end_s, player.id)] if player else []
            connection.executemany("INSERT INTO wearers VALUES (?, ?, ?, ?)", rows)
            outdate(connection, "wearers", span)

    def roles(self, span: Span) -> tuple[ToldRole, ...]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT * FROM roles WHERE start_s < ? AND end_s > ?", (span.end_s, span.start_s)
            ).fetchall()
        return tuple(ToldRole(row[0], Span(*row[1:3]), row[3]) for row in rows)

    def set_role(self, worn: Iterable[Worn], role: str | None) -> None:
        """For those vests and times. None goes back to the detected role."""
        if role is not None and role not in ROLES:
            raise Refused(f"There is no role {role!r}. Choose one of {', '.join(ROLES)}.")
        with self._database.writing() as connection:
            for wear in worn:
                vest, span = wear.vest, wear.span
                displaced = connection.execute(
                    "DELETE FROM roles WHERE start_s < ? AND end_s > ? AND vest = ? RETURNING *",
                    (span.end_s, span.start_s, vest),
                ).fetchall()
                rows = outside(displaced, span) + ([(vest, span.start_s, span.end_s, role)] if role else [])
                connection.executemany("INSERT INTO roles VALUES (?, ?, ?, ?)", rows)
                outdate(connection, "roles", span)

    def minutes_by_hand(self, session: Session) -> dict[Player, float]:
        with self._database.reading() as connection:
            rows = connection.execute(
                f"""SELECT total(minutes), {_PLAYER}
                    FROM minutes_by_hand JOIN players ON players.id = player_id
                    WHERE {_ABOUT_SESSION} GROUP BY players.id ORDER BY players.name""",
                _about(session),
            ).fetchall()
        return {Player(*row[1:]): row[0] for row in rows}

    def set_minutes(self, session: Session, player: Player, minutes: float | None) -> None:
        """Her minutes without a vest in this session. Zero says that she came, and None takes it back."""
        if not 0 <= (minutes or 0) <= MOST_MINUTES:
            raise Refused(f"Minutes must be from 0 to {MOST_MINUTES}.")
        with self._database.writing() as connection:
            connection.execute(
                f"DELETE FROM minutes_by_hand WHERE player_id = :player AND {_ABOUT_SESSION}",
                _about(session) | {"player": player.id},
            )
            if minutes is not None:
                row = (*_anchor(session, session.counted), player.id, minutes)
                connection.execute("INSERT INTO minutes_by_hand VALUES (?, ?, ?, ?)", row)
            outdate(connection, "minutes_by_hand", session.span)

    def share_minutes(self, session: Session, parts: Sequence[Sequence[Span]]) -> None:
        """Among the parts that the session is split into, by the time that counts in each."""
        whole_s = sum(map(total_s, parts))
        with self._database.writing() as connection:
            moved = connection.execute(
                f"DELETE FROM minutes_by_hand WHERE {_ABOUT_SESSION} RETURNING player_id, minutes",
                _about(session),
            ).fetchall()
            rows = [
                (*_anchor(session, part), player_id, minutes * total_s(part) / whole_s)
                for player_id, minutes in moved
                for part in parts
            ]
            connection.executemany("INSERT INTO minutes_by_hand VALUES (?, ?, ?, ?)", rows)

    def given_pitches(self, span: Span) -> tuple[tuple[Span, Pitch], ...]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT time_s, pitch FROM given_pitches WHERE time_s BETWEEN ? AND ? ORDER BY rowid DESC",
                (span.start_s, span.end_s),
            ).fetchall()
        return tuple((Span(row["time_s"], row["time_s"] + 1), pitch_from_json(row["pitch"])) for row in rows)

    def set_pitch(self, session: Session, pitch: Pitch | None) -> list[Pitch]:
        """None goes back to finding the pitch from the tracks. Gives those said before."""
        with self._database.writing() as connection:
            earlier = connection.execute(
                f"DELETE FROM given_pitches WHERE {_ABOUT_SESSION} RETURNING pitch", _about(session)
            ).fetchall()
            # One for each period, so that it outlasts a split, or the removal of a period.
            for limit in session.counted if pitch else ():
                row = (*_anchor(session, [limit]), pitch and pitch_to_json(pitch))
                connection.execute("INSERT INTO given_pitches VALUES (?, ?, ?)", row)
            outdate(connection, "given_pitches", session.span)
        return [pitch_from_json(row["pitch"]) for row in earlier]


def outside(rows: Iterable[sqlite3.Row], span: Span) -> list[tuple[object, ...]]:
    """What is left of (vest, start, end, ...) rows once that time is taken out."""
    return [
        (vest, part.start_s, part.end_s, *values)
        for vest, start_s, end_s, *values in rows
        for part in without([Span(start_s, end_s)], span)
    ]


def _about(session: Session) -> dict[str, object]:
    vests = json.dumps(sorted(session.vests))
    return {"start_s": session.span.start_s, "end_s": session.span.end_s, "vests": vests}


def _anchor(session: Session, limits: Sequence[Span]) -> tuple[str, float]:
    """A vest and a time so central to those limits that they stay in the session when more logs arrive."""
    played = {appearance.track.key: inside(appearance.stints, limits) for appearance in session.appearances}
    vest = max(played, key=lambda vest: total_s(played[vest]))
    stint = max(played[vest] or limits, key=lambda stint: stint.duration_s)
    return vest, (stint.start_s + stint.end_s) / 2


def outdate(connection: sqlite3.Connection, table: str, span: Span) -> None:
    """Have the next refresh follow a change to that table at that time."""
    times_s = span.end_s, span.start_s
    if table in STEER_DETECTION:
        connection.execute("UPDATE analysed SET edition = '' WHERE first_s <= ? AND last_s >= ?", times_s)
    else:
        connection.execute("UPDATE sessions SET zones = NULL WHERE start_s <= ? AND end_s >= ?", times_s)
