"""The cache of what was detected and measured. Everything here can be worked out again from the logs."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

from touchline.core.analysis import Analysis, PlayerResult
from touchline.core.clock import DAY_S
from touchline.core.errors import LibraryError
from touchline.core.library.cache.layout import layout_to_json
from touchline.core.library.database import Database
from touchline.core.library.raw.recordings import Stored
from touchline.core.players.season.shares import available_minutes, even_minutes, team_id_of
from touchline.core.session.session import Session
from touchline.core.session.summary import SessionSummary
from touchline.core.span import Span

METHOD_VERSION = 1
"""Raise this when detection or a figure changes, and every library works its sessions out again."""
TOP_SPEED_MEMORY_S = 365 * DAY_S
KEPT_LOAD = (
    "minutes",
    "distance_m",
    "distance_m_per_min",
    "top_speed_ms",
    "fast_distance_m",
    "fast_runs",
    "sprints",
)
"""The fields of `Load` that are columns of `figures`, in their order."""


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def summaries(self, team_id: int | None = None) -> list[SessionSummary]:
        """Newest first; all, or one team's."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT sessions.id, kind, start_s, end_s, periods,
                       (SELECT count(*) FROM session_vests WHERE session_id = sessions.id),
                       teams.name, distance_m, simulated, team_id, unconfirmed
                   FROM sessions LEFT JOIN teams ON teams.id = team_id
                   WHERE :team IS NULL OR team_id = :team ORDER BY start_s DESC""",
                {"team": team_id},
            ).fetchall()
        return [
            SessionSummary(
                row[0], row[1], Span(*row[2:4]), row[4], row[5], row[6], row[7], bool(row[8]), *row[9:]
            )
            for row in rows
        ]

    def layout(self, session_id: int) -> tuple[str, Span, set[str]]:
        """A session's layout as JSON, its time and its vests."""
        with self._database.reading() as connection:
            row = connection.execute("SELECT * FROM sessions WHERE id = ?", (session_id,)).fetchone()
            if row is None:
                raise LibraryError(
                    f"The library has no session {session_id}. Choose one from the list of sessions."
                )
            return row["layout"], Span(row["start_s"], row["end_s"]), _vests(connection, session_id)

    def changes(self, recordings: Sequence[Stored]) -> list[Span]:
        """The times of recordings that are new or have changed since they were analysed, before and after."""
        with self._database.reading() as connection:
            analysed = {row["recording"]: row for row in connection.execute("SELECT * FROM analysed")}
        spans = []
        for recording in recordings:
            row = analysed.get(recording.key)
            if row is None or row["edition"] != _edition(recording):
                spans += [recording.span] + ([Span(row["first_s"], row["last_s"])] if row else [])
        return spans

    def replace(self, span: Span, sessions: Sequence[Session]) -> list[int]:
        """Make these the sessions in that time. One that was there before keeps its id."""
        with self._database.writing() as connection:
            old = {
                row["id"]: (Span(row["start_s"], row["end_s"]), _vests(connection, row["id"]))
                for row in connection.execute(
                    "SELECT * FROM sessions WHERE start_s < ? AND end_s > ?", (span.end_s, span.start_s)
                ).fetchall()
            }
            connection.executemany("DELETE FROM sessions WHERE id = ?", [(session_id,) for session_id in old])
            return [_insert(connection, session, old) for session in sessions]

    def mark_analysed(self, recordings: Sequence[Stored]) -> None:
        rows = [(one.key, _edition(one), one.span.start_s, one.span.end_s) for one in recordings]
        with self._database.writing() as connection:
            connection.executemany("INSERT OR REPLACE INTO analysed VALUES (?, ?, ?, ?)", rows)

    def without_figures(self) -> list[int]:
        with self._database.reading() as connection:
            return [
                row[0]
                for row in connection.execute("SELECT id FROM sessions WHERE zones IS NULL ORDER BY start_s")
            ]

    def keep_figures(self, session_id: int, analysis: Analysis) -> None:
        results = analysis.players
        totals = (
            analysis.zones.text,
            team_id_of(analysis),
            available_minutes(analysis.session),
            even_minutes(analysis),
            sum(result.load.distance_m or 0 for result in results),
            sum(not result.player for result in results),
        )
        update = """UPDATE sessions SET zones = ?, team_id = ?, available_minutes = ?, even_minutes = ?,
                    distance_m = ?, unconfirmed = ? WHERE id = ?"""
        with self._database.writing() as connection:
            if connection.execute(update, (*totals, session_id)).rowcount:
                connection.execute("DELETE FROM figures WHERE session_id = ?", (session_id,))
                connection.executemany(
                    "INSERT INTO figures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [(session_id, *_figures(result)) for result in results],
                )

    def top_speeds_ms(self, before_s: float) -> dict[int, float]:
        """By player id, the best of the year before."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT player_id, max(top_speed_ms) FROM figures JOIN sessions ON sessions.id = session_id
                   WHERE start_s < ? AND start_s > ? AND player_id NOT NULL AND top_speed_ms NOT NULL
                   GROUP BY player_id""",
                (before_s, before_s - TOP_SPEED_MEMORY_S),
            )
            return {row[0]: row[1] for row in rows}


def _figures(result: PlayerResult) -> tuple[object, ...]:
    role_minutes: dict[str, float] = defaultdict(float)
    for spell in result.spells:
        role_minutes[spell.role] += spell.minutes
    return (
        result.player and result.player.id,
        *(getattr(result.load, name) for name in KEPT_LOAD),
        result.minutes_by_hand,
        result.role and result.role.role,
        json.dumps(role_minutes),
        json.dumps({peak.window_min: peak.distance_m_per_min for peak in result.peaks}),
    )


def _edition(recording: Stored) -> str:
    return f"{METHOD_VERSION} {recording.edition}"


def _vests(connection: sqlite3.Connection, session_id: int) -> set[str]:
    return {
        row[0]
        for row in connection.execute("SELECT vest FROM session_vests WHERE session_id = ?", (session_id,))
    }


def _insert(connection: sqlite3.Connection, session: Session, old: dict[int, tuple[Span, set[str]]]) -> int:
    """Takes its id out of `old`."""
    vests = {appearance.track.key for appearance in session.appearances}
    likeness = {
        number: span.overlap_s(session.span) * len(vests & theirs) for number, (span, theirs) in old.items()
    }
    kept_id = max((number for number in old if likeness[number]), key=likeness.__getitem__, default=None)
    if kept_id is not None:
        del old[kept_id]
    row = (
        kept_id,
        session.kind,
        session.span.start_s,
        session.span.end_s,
        len(session.periods),
        session.simulated,
        layout_to_json(session),
    )
    session_id: int = connection.execute(
        """INSERT INTO sessions (id, kind, start_s, end_s, periods, simulated, layout)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        row,
    ).fetchone()[0]
    connection.executemany("INSERT INTO session_vests VALUES (?, ?)", [(session_id, vest) for vest in vests])
    return session_id
