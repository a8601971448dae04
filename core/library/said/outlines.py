"""The store of what the coach says about a session's extent, kind, periods and stints."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple

from touchline.core.library.database import Database
from touchline.core.library.said.statements import outdate, outside
from touchline.core.session.session import Period, Session
from touchline.core.session.told import Outline, ToldStint
from touchline.core.span import Span, hull

_DURING = "start_s < ? AND end_s > ?"


class Outlines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def during(self, span: Span) -> list[Outline]:
        vests = defaultdict(set)
        with self._database.reading() as connection:
            for vest, *said in connection.execute(
                f"SELECT * FROM told_sessions WHERE {_DURING} ORDER BY start_s", (span.end_s, span.start_s)
            ):
                vests[tuple(said)].add(vest)
        return [
            Outline(
                frozenset(theirs),
                Span(start_s, end_s),
                kind,
                tuple(Period(*period) for period in json.loads(periods)) if periods else None,
            )
            for (start_s, end_s, kind, periods), theirs in vests.items()
        ]

    def exchange(self, old: Sequence[Outline], new: Sequence[Outline]) -> None:
        with self._database.writing() as connection:
            connection.executemany(
                "DELETE FROM told_sessions WHERE (vest, start_s, end_s, kind, periods) IS (?, ?, ?, ?, ?)",
                _rows(old),
            )
            connection.executemany("INSERT INTO told_sessions VALUES (?, ?, ?, ?, ?)", _rows(new))
            for outline in (*old, *new):
                outdate(connection, "told_sessions", outline.span)

    def stints(self, span: Span) -> list[ToldStint]:
        with self._database.reading() as connection:
            rows = connection.execute(
                f"SELECT * FROM told_stints WHERE {_DURING}", (span.end_s, span.start_s)
            ).fetchall()
        return [ToldStint(row[0], Span(*row[1:3]), row[3], bool(row[4])) for row in rows]

    def add_stints(self, stints: Sequence[ToldStint]) -> None:
        """Each takes the place of what was said before of its time."""
        with self._database.writing() as connection:
            for stint in stints:
                span = stint.span
                displaced = connection.execute(
                    f"DELETE FROM told_stints WHERE {_DURING} AND vest = ? AND kind = ? RETURNING *",
                    (span.end_s, span.start_s, stint.vest, stint.kind),
                ).fetchall()
                row = (stint.vest, span.start_s, span.end_s, stint.kind, stint.playing)
                connection.executemany(
                    "INSERT INTO told_stints VALUES (?, ?, ?, ?, ?)", [*outside(displaced, span), row]
                )
            if stints:
                outdate(connection, "told_stints", hull(stint.span for stint in stints))

    def drop_stints(self, session: Session, span: Span) -> None:
        with self._database.writing() as connection:
            displaced = connection.execute(
                f"""DELETE FROM told_stints
                    WHERE {_DURING} AND vest IN (SELECT value FROM json_each(?)) RETURNING *""",
                (span.end_s, span.start_s, json.dumps(sorted(session.vests))),
            ).fetchall()
            connection.executemany("INSERT INTO told_stints VALUES (?, ?, ?, ?, ?)", outside(displaced, span))
            outdate(connection, "told_stints", session.span)


def _rows(outlines: Iterable[Outline]) -> list[tuple[object, ...]]:
    return [
        (vest, outline.span.start_s, outline.span.end_s, outline.kind, _text(outline.periods))
        for outline in outlines
        for vest in sorted(outline.vests)
    ]


def _text(periods: Sequence[Period] | None) -> str | None:
    return None if periods is None else json.dumps([astuple(period) for period in periods])
