"""Tracks from other trackers' files: an array file for each under `imports/`, indexed in the database.

Each file also holds its track's name and times, so that its row can be made again.
"""

import json
import re
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from touchline.core.arrays import Bools, Floats
from touchline.core.fixes import SERIES, Fixes
from touchline.core.library.database import Database
from touchline.core.library.raw.tombstones import buried, inherit
from touchline.core.readers.reading import UnreadableFile
from touchline.core.saving import make_folder, replacing
from touchline.core.span import Span

DAMAGE = (
    OSError,
    BadZipFile,
    ZlibError,
    UnreadableFile,
    ValueError,
    EOFError,
    KeyError,
    RuntimeError,
    TokenError,
)
KEY = re.compile(r"([0-9a-f]{64})-(\d+)")


class ImportStore:
    """A track's key is the SHA-256 of its file, a dash, and its number in that file."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.folder / "imports"

    def first_s(self, sha256: str) -> float | None:
        """When the tracks of a file with this content begin, if it has been imported."""
        return min((row["first_s"] for row in self._rows(sha256)), default=None)

    def is_whole(self, sha256: str, tracks: int) -> bool:
        rows = self._rows(sha256)
        return len(rows) == tracks and all(self._read(_key(row)) for row in rows)

    def add(self, sha256: str, tracks: Sequence[Fixes]) -> int:
        """Keep a file's tracks, in place of any earlier import of it. Gives how many fixes were left out."""
        earlier = {_key(row): row for row in self._rows(sha256)}
        left_out = 0
        with self._database.writing() as connection:
            for number, fixes in enumerate(tracks):
                key, span = f"{sha256}-{number}", span_of(fixes)
                if row := earlier.get(key):
                    # What the coach said is tied to the stored name, and tombstones follow a corrected day.
                    fixes = replace(fixes, name=row["name"], device=row["device"])
                    _move_tombstones(connection, key, span.start_s - row["first_s"])
                inherit(connection, key, fixes)
                left_out += len(fixes) - self._store(connection, key, fixes, span, arrived=True)
        return left_out

    def recut(self, key: str) -> None:
        """Apply tombstones, and a name in its row, that are newer than the stored file."""
        with self._database.writing() as connection:
            row = _row(connection, key)
            if row and (found := self._read(key)):
                self._store(
                    connection, key, replace(found[0], name=row["name"], device=row["device"]), found[1]
                )
            else:  # what cannot be read cannot be cut, and may still give away what it held
                self._path(key).unlink(missing_ok=True)

    def take_stock(self, *, thorough: bool) -> None:
        """Take in files that a crash or a restore left without a row. If thorough, also check every row."""
        with self._database.writing() as connection:
            rows = connection.execute("SELECT * FROM imports")
            known = {_key(row): (row["first_s"], row["fixes"]) for row in rows}
            keys = (path.stem for path in self._folder.glob("*.npz") if KEY.fullmatch(path.stem))
            for key in [key for key in keys if thorough or key not in known]:
                if (found := self._read(key)) and known.get(key) != (found[1].start_s, len(found[0])):
                    self._store(connection, key, *found, arrived=True)

    def _store(
        self, connection: sqlite3.Connection, key: str, fixes: Fixes, span: Span, *, arrived: bool = False
    ) -> int:
        gone = buried(connection, key)
        fixes = fixes.take(_outside(gone, fixes.time_s))
        fixes = replace(fixes, marks_s=fixes.marks_s[_outside(gone, fixes.marks_s)])
        if not len(fixes) and not _row(connection, key):
            fixes = replace(fixes, name=anonymous(key), device=None)
        about = {"name": fixes.name, "device": fixes.device, "span": [span.start_s, span.end_s]}
        arrays = {name: getattr(fixes, name) for name in (*SERIES, "marks_s")}
        save_arrays(self._path(key), arrays | {"about": json.dumps(about)})
        sha256, number = key.split("-")
        values = (
            fixes.name,
            fixes.device,
            span.start_s,
            span.end_s,
            self._path(key).stat().st_size,
            len(fixes),
        )
        connection.execute(
            """INSERT INTO imports (sha256, number, name, device, first_s, last_s, size, fixes)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
               SET (name, device, first_s, last_s, size, fixes) = (?3, ?4, ?5, ?6, ?7, ?8)""",
            (sha256, int(number), *values),
        )
        if arrived:
            connection.execute(
                """UPDATE imports SET revision = revision + 1, arrived_s = ?, purged = 0
                   WHERE sha256 = ? AND number = ?""",
                (time.time(), sha256, int(number)),
            )
        return len(fixes)

    def _read(self, key: str) -> tuple[Fixes, Span] | None:
        try:
            return read_import(self._path(key))
        except DAMAGE:
            return None

    def _rows(self, sha256: str) -> list[sqlite3.Row]:
        with self._database.reading() as connection:
            return connection.execute("SELECT * FROM imports WHERE sha256 = ?", (sha256,)).fetchall()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.npz"


def read_import(path: Path) -> tuple[Fixes, Span]:
    """The fixes that are left, and the time that the track covered when it came."""
    with np.load(path) as file:
        about = json.loads(file["about"].item())
        arrays = {name: file[name] for name in (*SERIES, "marks_s")}
    return Fixes(about["name"], **arrays, device=about["device"]), Span(*about["span"])


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    make_folder(path.parent)
    with replacing(path) as unfinished, unfinished.open("wb") as file:
        np.savez_compressed(file, **arrays)


def span_of(fixes: Fixes) -> Span:
    return Span(float(fixes.time_s.min()), float(fixes.time_s.max()))


def anonymous(key: str) -> str:
    """A name for a track whose own must go."""
    return f"track-{key[:6]}{key[64:]}"


def _outside(spans: Sequence[Span], time_s: Floats) -> Bools:
    edges_s = [edge for span in spans for edge in (span.start_s, span.end_s)]
    outside: Bools = np.searchsorted(edges_s, time_s, side="right") % 2 == 0
    return outside


def _move_tombstones(connection: sqlite3.Connection, key: str, by_s: float) -> None:
    connection.execute(
        """INSERT OR IGNORE INTO tombstones
           SELECT source, start_s + :by_s, end_s + :by_s, reason, NULL, 1
           FROM tombstones WHERE source = :key""",
        {"key": key, "by_s": by_s},
    )


def _key(row: sqlite3.Row) -> str:
    return f"{row['sha256']}-{row['number']}"


def _row(connection: sqlite3.Connection, key: str) -> sqlite3.Row | None:
    query = "SELECT * FROM imports WHERE sha256 = ? AND number = ?"
    row: sqlite3.Row | None = connection.execute(query, key.split("-")).fetchone()
    return row
