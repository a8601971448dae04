"""Erasing one player.

One transaction writes the tombstones. All that follows only makes the library agree with them, so it can be
cut short and taken up again, and a restored backup goes through it too.
"""

import shutil
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import TYPE_CHECKING

from touchline.core.library.backups.snapshots import take_snapshot
from touchline.core.library.database import STAGING, Database, explained, upkeep
from touchline.core.library.privacy.tables import cut_rows, rename_in_sessions, rename_vest
from touchline.core.library.privacy.team_mates import hold_sessions
from touchline.core.library.privacy.worn import Worn, extent, mentions, worn_by
from touchline.core.library.raw.imports import anonymous
from touchline.core.library.raw.logs import LogStore, plain_label
from touchline.core.library.raw.provided import PREFIX, ProvidedMatches, column_source
from touchline.core.library.raw.recordings import MissingLogs, Recording, Recordings, load, update
from touchline.core.library.raw.tombstones import Reason, bury, fingerprint
from touchline.core.saving import UNFINISHED
from touchline.core.session.wearers import Player
from touchline.core.span import Span, merged, within

if TYPE_CHECKING:
    from touchline.core.library.library import Library

_ERASED = (
    "SELECT id, name FROM players JOIN player_tokens ON player_id = id JOIN erased_players USING (token)"
)


def erase(library: "Library", player: Player) -> None:
    """For good. Her logs leave the vests at their next sync."""
    database = library.database
    with upkeep(database.folder):
        library.recordings.take_stock(thorough=False)
        library.refresh()  # what is hers ends where someone else's session begins
        worn = worn_by(database, player)
        hold_sessions(library, worn)
        graves = [grave for one in worn for grave in _graves(library, one)]
        with database.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO erased_players SELECT token, 0 FROM player_tokens WHERE player_id = ?",
                (player.id,),
            )
            for source, spans, its_fingerprint in graves:
                bury(connection, source, spans, "erased", its_fingerprint)
        apply_tombstones(database)
        finish_erasures(library)


def settle(database: Database) -> None:
    """Take up an erasure or a restore that was cut short, before anything is shown."""
    with database.reading() as connection:
        due = connection.execute(
            f"""SELECT stock_due OR EXISTS ({_ERASED})
                   OR EXISTS (SELECT 1 FROM tombstones WHERE NOT applied AND reason != 'purged')
                FROM retention"""
        ).fetchone()[0]
    if due:
        with upkeep(database.folder):
            apply_tombstones(database)


def apply_tombstones(database: Database) -> None:
    """Make rows and files agree with the tombstones. The caller holds the upkeep lock."""
    recordings = Recordings(database, LogStore(database))
    with database.reading() as connection:
        stock_due = connection.execute("SELECT stock_due FROM retention").fetchone()[0]
        players = connection.execute(_ERASED).fetchall()
        stones = connection.execute("SELECT * FROM tombstones WHERE NOT applied").fetchall()
    if not (stock_due or players or stones):
        return
    if stock_due or players:
        recordings.take_stock(thorough=bool(stock_due))
    touched = _touched(recordings, stones)
    with database.writing() as connection:
        _cut_rows(connection, stones, touched)
    for recording, reasons in touched.values():
        recordings.recut(recording)
        if reasons != {"purged"}:  # a purge keeps all that its sessions hold, so they stand as they are
            with database.writing() as connection:
                update(connection, recording, "revision = revision + 1")
    if any(stone["source"].startswith(PREFIX) for stone in stones):
        _recut_provided(database)
    worn = [recording for recording, reasons in touched.values() if reasons != {"purged"}]
    for player in players:
        _remove_name(database, recordings, player["name"], {recording.vest for recording in worn})
    for recording in worn:
        if not recording.recording_id and recordings.where("key = ? AND NOT fixes", recording.key):
            with database.writing() as connection:  # its name may be her nickname
                update(connection, recording, "name = ?, device = NULL", anonymous(recording.key))
                rename_in_sessions(connection, recording.vest, anonymous(recording.key), recording.span)
            recordings.recut(recording)
    with database.writing() as connection:
        connection.executemany("DELETE FROM players WHERE id = ?", [(player["id"],) for player in players])
        connection.execute("UPDATE tombstones SET applied = 1 WHERE NOT applied")
        connection.execute("UPDATE retention SET stock_due = 0 WHERE stock_due")


def finish_erasures(library: "Library") -> None:
    """Clear caches, free pages, leftovers and automatic backups. The caller holds the upkeep lock."""
    database = library.database
    with database.reading() as connection:
        if not connection.execute("SELECT 1 FROM erased_players WHERE NOT finished").fetchone():
            return
    library.forget()
    library.refresh()
    remove_leftovers(database)
    database.compact()
    with explained(database.folder):
        newest = take_snapshot(database.path)
        for older in newest.parent.iterdir():
            if older != newest:
                older.unlink()
    with database.writing() as connection:
        connection.execute("UPDATE erased_players SET finished = 1")


def remove_leftovers(database: Database) -> None:
    """Of writes and restores that were cut short. The caller holds the upkeep lock."""
    with database.writing():  # so that no store is writing one
        for kind in ("logs", "imports", "tracking", "backups"):
            for path in (database.folder / kind).rglob(f"*{UNFINISHED}*"):
                if path.name.endswith((UNFINISHED, UNFINISHED + "-journal")):
                    path.unlink()
        with suppress(FileNotFoundError):
            shutil.rmtree(database.folder / STAGING)


def fingerprint_of(recording: Recording) -> bytes | None:
    return None if recording.recording_id else next(map(fingerprint, load([recording])[0]), None)


def _graves(library: "Library", worn: Worn) -> list[tuple[str, list[Span], bytes | None]]:
    """The source, spans and fingerprint of each tombstone."""
    if worn.recordings:
        return [
            (
                one.source,
                worn.spans if one.recording_id else list(within(worn.spans, extent(one))),
                fingerprint_of(one),
            )
            for one in {one.source: one for one in worn.recordings}.values()
        ]
    source, _, column = worn.vest.partition("/")
    if not any(stored.key == source for stored in library.provided.all()[0]):
        return []
    frames = library.provided.frames(source)
    since_start = [Span(one.start_s - frames.time_s[0], one.end_s - frames.time_s[0]) for one in worn.spans]
    return [(column_source(frames.xy_m[:, int(column)]), since_start, None)]


def _touched(recordings: Recordings, stones: list[sqlite3.Row]) -> dict[str, tuple[Recording, set[Reason]]]:
    touched: dict[str, tuple[Recording, set[Reason]]] = {}
    for source, start_s, end_s, reason, *_ in stones:
        for one in recordings.where("source = ? AND last_s >= ? AND first_s < ?", source, start_s, end_s):
            touched.setdefault(one.key, (one, set()))[1].add(reason)
    return touched


def _cut_rows(
    connection: sqlite3.Connection,
    stones: list[sqlite3.Row],
    touched: dict[str, tuple[Recording, set[Reason]]],
) -> None:
    vests = {recording.source: recording.vest for recording, _ in touched.values()}
    gone: dict[str, list[Span]] = defaultdict(list)
    for source, start_s, end_s, reason, *_ in stones:
        if reason != "purged" and source in vests:
            gone[vests[source]].append(Span(start_s, end_s))
    for row in connection.execute(f"SELECT * FROM wearers WHERE player_id IN (SELECT id FROM ({_ERASED}))"):
        gone[row["vest"]].append(Span(row["start_s"], row["end_s"]))
    # Her goals stay in the score, as the team's.
    connection.execute(
        f"""UPDATE tags SET event = 'goal_for', player_id = NULL, vest = NULL,
                team_id = (SELECT team_id FROM players WHERE id = player_id)
            WHERE event = 'goal' AND player_id IN (SELECT id FROM ({_ERASED}))"""
    )
    connection.executemany(
        """UPDATE tags SET event = 'goal_for', vest = NULL
           WHERE event = 'goal' AND player_id IS NULL AND vest = ? AND time_s >= ? AND time_s < ?""",
        [(vest, span.start_s, span.end_s) for vest, spans in gone.items() for span in spans],
    )
    cut_rows(connection, {vest: merged(spans) for vest, spans in gone.items()})


def _recut_provided(database: Database) -> None:
    provided = ProvidedMatches(database)
    for stored in provided.all()[0]:
        with suppress(MissingLogs):
            provided.recut(stored.key)
        if not stored.path.exists():
            with database.writing() as connection:
                query = """DELETE FROM sessions
                           WHERE id IN (SELECT session_id FROM session_vests WHERE vest GLOB ?)"""
                connection.execute(query, (f"{stored.key}/*",))


def _remove_name(database: Database, recordings: Recordings, name: str, vests: set[str]) -> None:
    """From the labels and file names of what she wore, whoever else has worn it."""
    for vest in sorted(vests):
        theirs = recordings.where("vest = ?", vest)
        logs = [one for one in theirs if one.recording_id]
        named = [one for one in logs if mentions(one.path.stem, name)]
        if named or any(mentions(one.name, name) for one in logs):
            _relabel(database, vest, on_vest=mentions(logs[0].name, name))
            for one in logs:
                recordings.recut(one)
            for one in named:
                LogStore(database).rename(vest, str(one.recording_id))
        elif theirs and not logs:
            new = anonymous(min(one.key for one in theirs))
            if vest == new or any(mentions(f"{one.name} {vest}", name) for one in theirs):
                with database.writing() as connection:
                    rename_vest(connection, vest, new)
                    for one in theirs:
                        update(connection, one, "name = ?, device = NULL", new)
                for one in theirs:
                    recordings.recut(one)


def _relabel(database: Database, vest_id: str, *, on_vest: bool) -> None:
    with database.writing() as connection:
        connection.execute(
            "INSERT INTO erased_labels VALUES (?, ?) ON CONFLICT DO UPDATE SET on_vest = on_vest OR ?2",
            (vest_id, on_vest),
        )
        if on_vest:
            connection.execute(
                "UPDATE vests SET label = ? WHERE vest_id = ?", (plain_label(vest_id), vest_id)
            )
