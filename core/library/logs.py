"""Raw vest logs: files under `logs/`, indexed in the database.

A file is on disk before its row says so, and both change under the database's write lock. A block that is
stored is never replaced by one that arrives, so a block that was emptied on purpose stays empty.
"""

import os
import re
import sqlite3
import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zlib import crc32

from touchline.core.clock import to_datetime
from touchline.core.library.database import Database
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.tlog import Recording, recordings

MAX_STEM_BYTES = 120
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class StoredLog:
    vest_id: str
    recording_id: str
    label: str
    """The vest's label today."""
    path: Path
    size: int
    first_s: float
    last_s: float


@dataclass(frozen=True)
class KnownVest:
    vest_id: str
    label: str
    synced_s: float | None


@dataclass(frozen=True)
class Pulled:
    """How much of the vest's own file the library has taken in, and the CRC-32 of those bytes."""

    size: int = 0
    crc: int = 0

    def plus(self, data: bytes) -> "Pulled":
        return Pulled(self.size + len(data), crc32(data, self.crc))


def safe_stem(label: str) -> str:
    """A file name that reads like the label and is legal on every system."""
    kept = (c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in label)
    stem = "".join(kept).encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip(". ") or "vest"
    return "_" + stem if WINDOWS_DEVICE.match(stem) else stem


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.folder = database.folder / "logs"

    def logs(self) -> list[StoredLog]:
        """Those that hold a fix, oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT vest_id, recording_id, label, path, size, first_s, last_s FROM logs JOIN vests"
                " USING (vest_id) WHERE first_s IS NOT NULL ORDER BY first_s, vest_id, recording_id"
            ).fetchall()
        return [StoredLog(**{**row, "path": self._database.folder / row["path"]}) for row in rows]

    def vests(self) -> list[KnownVest]:
        with self._database.reading() as connection:
            return [KnownVest(**row) for row in connection.execute("SELECT * FROM vests ORDER BY label")]

    def note_vest(self, vest_id: str, label: str, synced_s: float | None = None) -> None:
        """What a vest says of itself. Without `synced_s`, the time of its last sync stands."""
        with self._database.writing() as connection:
            connection.execute(
                "INSERT INTO vests VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
                " SET label = excluded.label, synced_s = coalesce(excluded.synced_s, synced_s)",
                (vest_id, label, synced_s),
            )

    def add(self, data: bytes, name: str) -> list[StoredLog]:
        """Merge a whole `.tlog` from a file or a card with whatever is stored of it."""
        headed = [(found, header) for found in recordings(data) if (header := found.header(name))]
        if not headed:
            raise UnreadableFile(
                f"{name}: this is not a vest log, or the part that names its vest is damaged. "
                "Sync the vest itself instead."
            )
        for recording, header in headed:
            self._merge(header.vest_id, recording, None)
        added = {(header.vest_id, f"{recording.number:08x}") for recording, header in headed}
        return [stored for stored in self.logs() if (stored.vest_id, stored.recording_id) in added]

    def pulled(self, vest_id: str, recording_id: str) -> Pulled:
        """Where a pull resumes: from the start if the stored file is missing or damaged, which mends it."""
        with self._database.writing() as connection:
            row = _row(connection, vest_id, recording_id)
            if row is None or not _intact(row, self._contents(row["path"])):
                return Pulled()
            return Pulled(row["pulled_size"], row["pulled_crc"])

    def extend(self, vest_id: str, recording_id: str, before: Pulled, data: bytes) -> None:
        """Take in the bytes that follow `before` in the vest's file. They must not end inside a block."""
        number = int(recording_id, 16)
        arrived = next((found for found in recordings(data) if found.number == number), Recording(number, {}))
        self._merge(vest_id, arrived, (before, data))

    def _merge(self, vest_id: str, arrived: Recording, pull: tuple[Pulled, bytes] | None) -> None:
        recording_id = f"{arrived.number:08x}"
        with self._database.writing() as connection:
            row = _row(connection, vest_id, recording_id)
            header = arrived.header(recording_id)
            label = header.label if header else vest_id
            connection.execute("INSERT OR IGNORE INTO vests VALUES (?, ?, NULL)", (vest_id, label))
            path = row["path"] if row else self._new_path(connection, vest_id, arrived)
            before = self._contents(path)
            blocks = dict(arrived.blocks)
            for stored in recordings(before):
                blocks.update(stored.blocks if stored.number == arrived.number else {})
            merged = Recording(arrived.number, blocks)
            times_s = merged.fixes(path).time_s
            span_s = (times_s.min(), times_s.max()) if len(times_s) else (None, None)
            after = merged.pack()
            self._write(self._database.folder / path, before, after)
            pulled = (
                Pulled(row["pulled_size"], row["pulled_crc"]) if row and _intact(row, before) else Pulled()
            )
            # The count moves on only from where it stands, so it never vouches for bytes that are gone.
            if pull and pull[0] in (pulled, Pulled()):
                pulled = pull[0].plus(pull[1])
            connection.execute(
                "INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (vest_id, recording_id)"
                " DO UPDATE SET size = excluded.size, crc = excluded.crc, first_s = excluded.first_s,"
                " last_s = excluded.last_s, pulled_size = excluded.pulled_size,"
                " pulled_crc = excluded.pulled_crc",
                (vest_id, recording_id, path, len(after), crc32(after), *span_s, pulled.size, pulled.crc),
            )

    def _new_path(self, connection: sqlite3.Connection, vest_id: str, recording: Recording) -> str:
        label = connection.execute("SELECT label FROM vests WHERE vest_id = ?", (vest_id,)).fetchone()[0]
        times_s = recording.fixes(label).time_s
        folder = f"logs/{to_datetime(times_s[0]):%Y-%m-%d}" if len(times_s) else "logs/undated"
        rows = connection.execute("SELECT path FROM logs WHERE path LIKE ?", (folder + "/%",))
        taken = {_folded(row["path"]) for row in rows}

        def is_free(path: str) -> bool:
            # A file without a row is this log's own from an interrupted run, or is not ours to overwrite.
            return _folded(path) not in taken and all(
                found.number == recording.number for found in recordings(self._contents(path))
            )

        paths = (f"{folder}/{safe_stem(label)}{f' ({n})' if n > 1 else ''}.tlog" for n in count(1))
        return next(filter(is_free, paths))

    def _contents(self, path: str) -> bytes:
        try:
            return (self._database.folder / path).read_bytes()
        except FileNotFoundError:
            return b""

    def _write(self, path: Path, before: bytes, after: bytes) -> None:
        # Appending leaves a reader on Windows undisturbed, where replacing an open file would fail.
        grows = bool(before) and after.startswith(before)
        target = path if grows else self.folder / "incoming.part"
        path.parent.mkdir(parents=True, exist_ok=True)
        with target.open("ab" if grows else "wb") as file:
            file.write(after[len(before) :] if grows else after)
            file.flush()
            os.fsync(file.fileno())
        if not grows:
            target.replace(path)
            for folder in (path.parent, self.folder):
                _sync_folder(folder)


def _row(connection: sqlite3.Connection, vest_id: str, recording_id: str) -> sqlite3.Row | None:
    query = "SELECT * FROM logs WHERE vest_id = ? AND recording_id = ?"
    row: sqlite3.Row | None = connection.execute(query, (vest_id, recording_id)).fetchone()
    return row


def _intact(row: sqlite3.Row, contents: bytes) -> bool:
    """Bytes past the row's size are from an interrupted append, and do no harm."""
    return len(contents) >= row["size"] and bool(crc32(contents[: row["size"]]) == row["crc"])


def _folded(path: str) -> str:
    """Windows and macOS take names that differ in case or composition for the same."""
    return unicodedata.normalize("NFC", path).casefold()


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
