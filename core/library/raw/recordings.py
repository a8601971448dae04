"""Vest logs and imported tracks, as one collection to analyse."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zlib import crc32

from touchline.core.errors import LibraryError
from touchline.core.fixes import Fixes
from touchline.core.library.database import Database
from touchline.core.library.raw.imports import DAMAGE, ImportStore, read_import, span_of
from touchline.core.library.raw.logs import LogStore
from touchline.core.readers import tlog
from touchline.core.span import Span, hull
from touchline.core.tracks.outings import told_apart

WATCHED = 64
"""So many of the newest files are looked at on disk. Damage to an older one shows when it is opened."""
_COLUMNS = "key, revision, unreadable, first_s, last_s, path, vest, name, source, recording_id, fixes, size"


class MissingLogs(LibraryError):
    """None of a session's logs can be read."""


@dataclass(slots=True)
class Stored:
    """A file that sessions are found in. There may be tens of thousands, so it is cheap to make."""

    key: str
    edition: str
    """Changes whenever its sessions may."""
    span: Span
    database: Database
    file: str

    @property
    def path(self) -> Path:
        return self.database.folder / self.file


@dataclass(slots=True)
class Recording(Stored):
    vest: str
    name: str
    source: str
    """What tombstones know it by."""
    recording_id: str | None
    """None for an imported track."""
    fixes: int
    unreadable: bool

    def load(self) -> Fixes:
        if not self.fixes:
            return Fixes.of(self.name, [], [], [])
        if self.recording_id:
            return replace(tlog.read(self.path.read_bytes(), self.name).tracks[0], device=self.vest)
        device = None if self.vest == self.name else self.vest
        return replace(read_import(self.path)[0], name=self.name, device=device)


class Recordings:
    def __init__(self, database: Database, logs: LogStore) -> None:
        self._database = database
        self._logs = logs
        self.imports = ImportStore(database)

    def all(self) -> list[Recording]:
        return self.where("1")

    def during(self, span: Span) -> list[Recording]:
        return self.where("last_s > ? AND first_s < ?", span.start_s - 1, span.end_s + 1)

    def where(self, condition: str, *values: object) -> list[Recording]:
        """Those rows of the `recordings` view, oldest first."""
        with self._database.reading() as connection:
            connection.row_factory = None
            query = f"SELECT {_COLUMNS} FROM recordings WHERE {condition} ORDER BY first_s, key"
            rows = connection.execute(query, values).fetchall()
            watched = _newest(connection)
        return [self._recording(watched, *row) for row in rows]

    def add(self, sha256: str, tracks: Sequence[Fixes]) -> int:
        """Keep a file's tracks, in place of any earlier import of it. Gives how many fixes were left out."""
        keys, span = {fixes.key for fixes in tracks}, hull(map(span_of, tracks))
        others = (other for other in self.during(span) if other.vest in keys and sha256 not in other.key)
        stored = load(others)[0]
        return self.imports.add(sha256, list(told_apart([*stored, *tracks]))[len(stored) :])

    def recut(self, recording: Recording) -> None:
        """Apply tombstones that are newer than its file."""
        if recording.recording_id is None:
            self.imports.recut(recording.key)
        elif recording.path.exists():
            self._logs.recut(recording.vest, recording.recording_id)

    def take_stock(self, *, thorough: bool) -> None:
        self._logs.take_stock(thorough=thorough)
        self.imports.take_stock(thorough=thorough)

    def _recording(self, watched: set[str], key: str, *row: Any) -> Recording:
        revision, unreadable, first_s, last_s, file, vest, name, source, recording_id, fixes, size = row
        faulty = bool(unreadable) or (key in watched and _is_short(self._database.folder / file, size))
        edition = f"{revision} {crc32(name.encode())} {faulty}"
        stored = (key, edition, Span(first_s, last_s), self._database, file)
        return Recording(*stored, vest, name, source, recording_id, fixes, unreadable)


def _is_short(path: Path, size: int) -> bool:
    return not path.exists() or path.stat().st_size < size


def update(connection: sqlite3.Connection, recording: Recording, assignments: str, *values: object) -> None:
    """Set columns that logs and imports share."""
    table, name = (
        ("logs", "vest_id = ? AND recording_id = ?")
        if recording.recording_id
        else ("imports", "sha256 = ? AND number = ?")
    )
    connection.execute(f"UPDATE {table} SET {assignments} WHERE {name}", (*values, *recording.key.split("-")))


def load(recordings: Iterable[Recording]) -> tuple[list[Fixes], list[str]]:
    """The fixes of those that can be read, and a message for each that cannot."""
    found, problems = [], []
    for recording in recordings:
        try:
            found.append(recording.load())
            _note_unreadable(recording, False)
        except DAMAGE:
            _note_unreadable(recording, True)
            problems.append(
                f"{recording.path} is missing or damaged. Sync its vest or import its file again."
            )
    return [fixes for fixes in found if len(fixes)], problems


def _note_unreadable(recording: Recording, unreadable: bool) -> None:
    """So that the next refresh finds its sessions again, and says what is wrong."""
    if recording.unreadable != unreadable:
        with suppress(LibraryError), recording.database.writing() as connection:
            update(connection, recording, "unreadable = ?", unreadable)


def _newest(connection: sqlite3.Connection) -> set[str]:
    return {
        row[0]
        for row in connection.execute(
            f"SELECT key, last_s FROM recordings ORDER BY last_s DESC LIMIT {WATCHED}"
        )
    }
