"""Names given for a session stay with their vests when more of it arrives, as it does after half time."""

import json
import sqlite3
from collections.abc import Iterable

from touchline.core.library.database import Database
from touchline.core.session.session import Session
from touchline.core.span import Span, merged, without

SLACK_S = 60
"""A session's ends move a little as more logs arrive. That much is no change of wearer."""


def carry_on_wearers(database: Database, sessions: Iterable[Session]) -> None:
    """Call it while the library still lists the sessions that these replace.

    Two sessions that become one are left alone, since each had wearers of its own.
    """
    with database.writing() as connection:
        for session in sessions:
            span, vests = session.span, json.dumps([one.track.key for one in session.appearances])
            earlier = connection.execute(
                """SELECT DISTINCT id, start_s, end_s FROM sessions JOIN session_vests ON session_id = id
                   WHERE start_s < ? AND end_s > ? AND vest IN (SELECT value FROM json_each(?))""",
                (span.end_s, span.start_s, vests),
            ).fetchall()
            if len(earlier) == 1:
                _, start_s, end_s = earlier[0]
                _extend(connection, vests, start_s + SLACK_S, Span(span.start_s, start_s + SLACK_S))
                _extend(connection, vests, end_s - SLACK_S, Span(end_s - SLACK_S, span.end_s))


def _extend(connection: sqlite3.Connection, vests: str, worn_at_s: float, over: Span) -> None:
    """Each wearer at that time keeps her vest until it or she is spoken for."""
    worn = connection.execute(
        """SELECT vest, player_id FROM wearers
           WHERE start_s <= ?1 AND end_s > ?1 AND vest IN (SELECT value FROM json_each(?2))""",
        (worn_at_s, vests),
    ).fetchall()
    for vest, player_id in worn:
        # Each earlier carrying on left a row of its own, so her time is all of them together.
        rows = connection.execute(
            "SELECT start_s, end_s FROM wearers WHERE vest = ? AND player_id = ?", (vest, player_id)
        )
        hers = next(one for one in merged(Span(*row) for row in rows) if one.end_s > worn_at_s)
        free: tuple[Span, ...] = (over,) if over.duration_s > 0 else ()
        for taken in connection.execute(
            """SELECT start_s, end_s FROM wearers
               WHERE start_s < ? AND end_s > ? AND (vest = ? OR player_id = ?)""",
            (over.end_s, over.start_s, vest, player_id),
        ).fetchall():
            free = without(free, Span(*taken))
        connection.executemany(
            "INSERT INTO wearers VALUES (?, ?, ?, ?)",
            [
                (vest, part.start_s, part.end_s, player_id)
                for part in free
                if part.start_s == hers.end_s or part.end_s == hers.start_s
            ],
        )
