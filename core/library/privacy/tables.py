"""What erasure does with each table. A test fails if the schema has one that is not accounted for here."""

import json
import sqlite3
from collections.abc import Mapping, Sequence

from touchline.core.library.database import columns
from touchline.core.span import ALWAYS, Span, apart_from

ABOUT_THE_WEARER = {"wearers", "roles", "told_sessions", "told_stints", "tags"}
"""Rows of a vest at a time, or over a span. Her time is cut out of them."""
ABOUT_THE_SESSION = {"minutes_by_hand", "given_pitches"}
"""Rows that hang on any one vest of a session. If that is hers, they move to another."""
CASCADING_WITH_A_VEST = {"hand_outs", "session_vests"}
"""They go with their player or session, as does any table without a `vest` that refers to one of those."""
OF_FILES = {"logs", "imports", "vests"}
"""They follow the stored files, which are cut and renamed."""
FOUND_AGAIN = {"sessions", "analysed"}
"""The refresh after an erasure replaces them."""
IMPERSONAL = {
    "club_keys",
    "clock_readings",
    "erased_labels",
    "erased_players",
    "library_identity",
    "retention",
    "teams",
    "tombstones",
    "venues",
}


def unaccounted(connection: sqlite3.Connection) -> set[str]:
    named = ABOUT_THE_WEARER | ABOUT_THE_SESSION | CASCADING_WITH_A_VEST | OF_FILES | FOUND_AGAIN | IMPERSONAL
    return {
        table
        for table, names in columns(connection).items()
        if ("player_id" in names and not _cascades(connection, table, "player_id"))
        or (table not in {*named, "players"} and ("vest" in names or not _always_cascades(connection, table)))
    }


def cut_rows(connection: sqlite3.Connection, gone: Mapping[str, Sequence[Span]]) -> None:
    """Forget what was said of those vests in those times, and keep what was said of their sessions."""
    tables = columns(connection)
    for vest, spans in gone.items():
        for span in spans:
            # Rows with the same times are one correction, so a piece of one would make a second session.
            connection.execute(
                "DELETE FROM told_sessions WHERE kind NOT NULL AND vest = ? AND start_s < ? AND end_s > ?",
                (vest, span.end_s, span.start_s),
            )
            for table in ABOUT_THE_SESSION:
                _move_rows(connection, table, vest, span, gone)
            for table in ABOUT_THE_WEARER | ABOUT_THE_SESSION:
                if "time_s" in tables[table]:
                    query = f"DELETE FROM {table} WHERE vest = ? AND time_s >= ? AND time_s < ?"
                    connection.execute(query, (vest, span.start_s, span.end_s))
                else:
                    _cut_spans(connection, table, vest, span)


def rename_vest(connection: sqlite3.Connection, old: str, new: str) -> None:
    for table, names in columns(connection).items():
        if "vest" in names:
            connection.execute(f"UPDATE OR REPLACE {table} SET vest = ? WHERE vest = ?", (new, old))
    rename_in_sessions(connection, old, new, ALWAYS)


def rename_in_sessions(connection: sqlite3.Connection, old: str, new: str, span: Span) -> None:
    """The next refresh replaces them, but an automatic backup may come first."""
    during = "SELECT id FROM sessions WHERE start_s < :end_s AND end_s > :start_s"
    values = {"old": old, "new": new, "start_s": span.start_s, "end_s": span.end_s}
    connection.execute(
        f"UPDATE OR REPLACE session_vests SET vest = :new WHERE vest = :old AND session_id IN ({during})",
        values,
    )
    connection.execute(
        f"UPDATE sessions SET layout = replace(layout, :old, :new) WHERE id IN ({during})",
        values | {"old": f'"key": {json.dumps(old)}', "new": f'"key": {json.dumps(new)}'},
    )


def _move_rows(
    connection: sqlite3.Connection, table: str, vest: str, span: Span, gone: Mapping[str, Sequence[Span]]
) -> None:
    going = [other for other, spans in gone.items() if any(span.overlap_s(one) for one in spans)]
    connection.execute(
        f"""UPDATE {table} SET vest = coalesce((
                SELECT other.vest FROM sessions
                    JOIN session_vests hers ON hers.session_id = id
                    JOIN session_vests other ON other.session_id = id
                WHERE hers.vest = :vest AND {table}.time_s BETWEEN sessions.start_s AND sessions.end_s
                    AND other.vest NOT IN (SELECT value FROM json_each(:going))
                ORDER BY other.vest), vest)
            WHERE vest = :vest AND time_s >= :start_s AND time_s < :end_s""",
        {"vest": vest, "going": json.dumps(going), "start_s": span.start_s, "end_s": span.end_s},
    )


def _cut_spans(connection: sqlite3.Connection, table: str, vest: str, span: Span) -> None:
    query = f"DELETE FROM {table} WHERE vest = ? AND start_s < ? AND end_s > ? RETURNING *"
    for row in connection.execute(query, (vest, span.end_s, span.start_s)).fetchall():
        for part in apart_from([Span(row["start_s"], row["end_s"])], [span]):
            if part.duration_s > 2:  # what is said of a recording may overhang it by a second
                values = {**row, "start_s": part.start_s, "end_s": part.end_s}
                connection.execute(f"INSERT INTO {table} VALUES (:{', :'.join(values)})", values)


def _cascades(connection: sqlite3.Connection, table: str, column: str) -> bool:
    query = """SELECT 1 FROM pragma_foreign_key_list(?)
               WHERE "from" = ? AND "table" IN ('players', 'sessions') AND on_delete = 'CASCADE'"""
    return bool(connection.execute(query, (table, column)).fetchone())


def _always_cascades(connection: sqlite3.Connection, table: str) -> bool:
    required = connection.execute('SELECT name FROM pragma_table_info(?) WHERE "notnull" OR pk', (table,))
    return any(_cascades(connection, table, row[0]) for row in required.fetchall())
