"""Stored tags, and the readings of the computer's clock that set live ones to GPS time."""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import replace

from touchline.core.clock import DAY_S
from touchline.core.library.club import Refused
from touchline.core.library.database import Database
from touchline.core.players.tags import EVENTS, GOAL_LATE_S, LATE_S, PLAYER_EVENTS, Tag
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span

READING_HOLDS_S = 14 * DAY_S
"""A clock left to itself drifts by a second or two a day."""
SAME_TAG_S = 1
"""A spreadsheet may round a time to the second."""

_OFFSET = """SELECT offset_s FROM clock_readings WHERE abs(computer_s - :at_s) < :holds_s
             ORDER BY abs(computer_s - :at_s) LIMIT 1"""


class Tags:
    def __init__(self, database: Database) -> None:
        self._database = database

    def during(self, span: Span = ALWAYS) -> list[Tag]:
        """In time order, with those that came just too late or early for the span."""
        span = Span(span.start_s - LATE_S, span.end_s + GOAL_LATE_S)
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT time_s, event, vest, tags.team_id, tags.id, computer_s,
                          players.id, name, players.team_id
                   FROM tags LEFT JOIN players ON players.id = player_id
                   WHERE time_s BETWEEN ? AND ? ORDER BY time_s, tags.id""",
                (span.start_s, span.end_s),
            ).fetchall()
        return [Tag(row[0], row[1], Player(*row[6:]) if row[6] else None, *row[2:6]) for row in rows]

    def add(self, tag: Tag, *, live: bool = False) -> Tag:
        """As stored. A live tag is given on the computer's clock, and is set to GPS time now or later."""
        with self._database.writing() as connection:
            if live:
                offset_s = _offset_s(connection, tag.time_s) or 0
                tag = replace(tag, time_s=tag.time_s + offset_s, computer_s=tag.time_s)
            return _insert(connection, tag)

    def merge(self, tags: Iterable[Tag]) -> int:
        """Add those that are not there yet, all or none, and say how many that was."""
        with self._database.writing() as connection:
            matched: set[int] = set()
            new = []
            for tag in sorted(tags, key=lambda tag: tag.time_s):
                # Each stored tag answers for one, so two quick taps stay two.
                if twins := [twin for twin in _twins(connection, tag) if twin not in matched]:
                    matched.add(twins[0])
                else:
                    new.append(tag)
            for tag in new:
                _insert(connection, replace(tag, id=None))
        return len(new)

    def remove(self, tag: Tag) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM tags WHERE id = ?", (tag.id,))

    def shift(self, tags: Iterable[Tag], by_s: float) -> None:
        """Move them in time. The coach's word is final, so no later reading moves them again."""
        with self._database.writing() as connection:
            connection.executemany(
                "UPDATE tags SET time_s = time_s + ?, computer_s = NULL WHERE id = ?",
                [(by_s, tag.id) for tag in tags],
            )

    def clock_offset_s(self, computer_s: float) -> float | None:
        """What to add to the computer's clock at that time; None if no vest has said."""
        with self._database.reading() as connection:
            return _offset_s(connection, computer_s)

    def now_s(self) -> float:
        """GPS time, as well as it is known."""
        return time.time() + (self.clock_offset_s(time.time()) or 0)

    def note_clock(self, computer_s: float, gps_s: float) -> None:
        """Both clocks at one instant. Every live tag to which this is the nearest reading follows it."""
        near = Span(computer_s, computer_s).padded(READING_HOLDS_S)
        with self._database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO clock_readings VALUES (?, ?)", (computer_s, gps_s - computer_s)
            )
            before_s, after_s = connection.execute(
                """SELECT (SELECT max(computer_s) FROM clock_readings WHERE computer_s < :at_s),
                          (SELECT min(computer_s) FROM clock_readings WHERE computer_s > :at_s)""",
                {"at_s": computer_s},
            ).fetchone()
            first_s = near.start_s if before_s is None else max(near.start_s, (before_s + computer_s) / 2)
            last_s = near.end_s if after_s is None else min(near.end_s, (after_s + computer_s) / 2)
            connection.execute(
                "UPDATE tags SET time_s = computer_s + ? WHERE computer_s BETWEEN ? AND ?",
                (gps_s - computer_s, first_s, last_s),
            )


def _offset_s(connection: sqlite3.Connection, computer_s: float) -> float | None:
    row = connection.execute(_OFFSET, {"at_s": computer_s, "holds_s": READING_HOLDS_S}).fetchone()
    return float(row[0]) if row else None


def _values(tag: Tag) -> dict[str, object]:
    return vars(tag) | {"player": tag.player and tag.player.id}


def _twins(connection: sqlite3.Connection, tag: Tag) -> list[int]:
    """Since a tag was exported, its clock may have been set right, or its vest's wearer named."""
    rows = connection.execute(
        """SELECT id FROM tags
           WHERE (time_s BETWEEN :first_s AND :last_s OR computer_s BETWEEN :first_s AND :last_s)
             AND event = :event
             AND (+player_id = :player OR vest = :vest OR coalesce(player_id, vest, :player, :vest) IS NULL)
           ORDER BY time_s""",
        _values(tag) | {"first_s": tag.time_s - SAME_TAG_S, "last_s": tag.time_s + SAME_TAG_S},
    )
    return [row[0] for row in rows]


def _insert(connection: sqlite3.Connection, tag: Tag) -> Tag:
    if tag.event not in EVENTS:
        raise Refused(f"There is no event {tag.event!r}. Choose one of {', '.join(EVENTS)}.")
    if EVENTS[tag.event] in PLAYER_EVENTS and not (tag.player or tag.vest):
        raise Refused(f"“{EVENTS[tag.event].name}” needs a player.")
    try:
        row = connection.execute(
            """INSERT INTO tags VALUES (:id, :time_s, :event, :player, :vest, :team_id, :computer_s)
               RETURNING id""",
            _values(tag),
        ).fetchone()
    except sqlite3.IntegrityError as error:
        raise Refused("That player or team is no longer in the library, so the tag was not kept.") from error
    return replace(tag, id=row["id"])
