"""Vest logs and imported tracks, as one collection to analyse."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from touchline.core.errors import LibraryError
from touchline.core.fixes import SERIES, Fixes
from touchline.core.library.database import Database
from touchline.core.library.logs import LogStore, StoredLog
from touchline.core.readers import tlog
from touchline.core.readers.reading import UnreadableFile
from touchline.core.span import Span, hull
from touchline.core.tracks.outings import told_apart

DAMAGE = (OSError, BadZipFile, UnreadableFile, ValueError, EOFError)


class MissingLogs(LibraryError):
    """None of a session's logs can be read."""


@dataclass(frozen=True)
class Stored:
    """A file that sessions are found in."""

    path: Path
    edition: str
    """Changes whenever its content does."""
    span: Span


@dataclass(frozen=True)
class Recording(Stored):
    vest: str
    load: Callable[[], Fixes]


class Recordings:
    def __init__(self, database: Database, logs: LogStore) -> None:
        self._database = database
        self._logs = logs
        self._imports = database.folder / "imports"

    def all(self) -> list[Recording]:
        with self._database.reading() as connection:
            imported = connection.execute("SELECT * FROM imports ORDER BY rowid").fetchall()
        return [
            Recording(
                log.path,
                f"{log.size} {log.label} {_modified_ns(log.path)}",
                Span(log.first_s, log.last_s),
                log.vest_id,
                partial(_load_log, log),
            )
            for log in self._logs.logs()
            if log.first_s is not None and log.last_s is not None
        ] + [
            Recording(
                path := self._path(row["sha256"], row["number"]),
                f"{row['first_s']} {_modified_ns(path)}",
                Span(row["first_s"], row["last_s"]),
                row["device"] or row["name"],
                partial(_load_import, path, row["name"], row["device"]),
            )
            for row in imported
        ]

    def during(self, span: Span) -> list[Recording]:
        return [recording for recording in self.all() if recording.span.padded(1).overlap_s(span)]

    def imported_at_s(self, sha256: str) -> float | None:
        """When the tracks of a file with this content begin, if it has been imported."""
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT min(first_s) FROM imports WHERE sha256 = ?", (sha256,)
            ).fetchone()
        first_s: float | None = row[0]
        return first_s

    def is_sound(self, sha256: str) -> bool:
        return not load(recording for recording in self.all() if sha256 in recording.path.name)[1]

    def add(self, sha256: str, tracks: Sequence[Fixes]) -> None:
        """Keep a file's tracks, in place of any earlier import of the same content."""
        keys, span = {fixes.key for fixes in tracks}, hull(map(_span, tracks))
        others = (
            other for other in self.during(span) if other.vest in keys and sha256 not in other.path.name
        )
        stored = load(others)[0]
        tracks = list(told_apart([*stored, *tracks]))[len(stored) :]
        with self._database.writing() as connection:
            self._imports.mkdir(exist_ok=True)
            connection.execute("DELETE FROM imports WHERE sha256 = ?", (sha256,))
            for number, fixes in enumerate(tracks):
                save_arrays(
                    self._path(sha256, number), {key: getattr(fixes, key) for key in (*SERIES, "marks_s")}
                )
                row = (sha256, number, fixes.name, fixes.device, _span(fixes).start_s, _span(fixes).end_s)
                connection.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", row)

    def _path(self, sha256: str, number: int) -> Path:
        return self._imports / f"{sha256}-{number}.npz"


def load(recordings: Iterable[Recording]) -> tuple[list[Fixes], list[str]]:
    """The fixes of those that can be read, and a message for each that cannot."""
    found, problems = [], []
    for recording in recordings:
        try:
            found.append(recording.load())
        except DAMAGE:
            problems.append(
                f"{recording.path} is missing or damaged. Sync its vest or import its file again."
            )
    return [fixes for fixes in found if len(fixes)], problems


def _modified_ns(path: Path) -> int | None:
    """So that a file which was damaged, and has been mended, is analysed again."""
    return path.stat().st_mtime_ns if path.exists() else None


def _span(fixes: Fixes) -> Span:
    return Span(float(fixes.time_s.min()), float(fixes.time_s.max()))


def _load_log(log: StoredLog) -> Fixes:
    return tlog.read(log.path.read_bytes(), log.label).tracks[0]


def _load_import(path: Path, name: str, device: str | None) -> Fixes:
    with np.load(path) as arrays:
        return Fixes(name, **arrays, device=device)


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, **arrays)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)
