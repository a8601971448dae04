"""Raw vest logs: files under `logs/`, indexed in the database.

A file is on disk before its row says so, and both change under the database's write lock. A block that is
stored is never replaced by one that arrives, and nothing under a tombstone is ever written.
"""

import os
import sqlite3
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zlib import crc32

from touchline.core.clock import to_datetime
from touchline.core.library.database import Database
from touchline.core.library.raw.cutting import cut, relabelled
from touchline.core.library.raw.tombstones import buried
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.tlog import Recording, recordings
from touchline.core.saving import file_name, make_folder, replacing
from touchline.core.span import Span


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
    firmware: str | None
    battery_mv: int | None
    card_free_kb: int | None


@dataclass(frozen=True)
class Pulled:
    """How much of the vest's own file the library has taken in, and the CRC-32 of those bytes."""

    size: int = 0
    crc: int = 0

    def plus(self, data: bytes) -> "Pulled":
        return Pulled(self.size + len(data), crc32(data, self.crc))


def plain_label(vest_id: str) -> str:
    """What a new vest calls itself."""
    return f"vest-{vest_id[-4:]}"


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.folder = database.folder / "logs"

    def logs(self) -> list[StoredLog]:
        """Those that hold a fix, oldest first."""
        return self._select("fixes")

    def vests(self) -> list[KnownVest]:
        with self._database.reading() as connection:
            return [KnownVest(**row) for row in connection.execute("SELECT * FROM vests ORDER BY label")]

    def note_vest(self, vest_id: str, label: str, synced_s: float | None = None) -> None:
        """What a vest says of itself. Without `synced_s`, the time of its last sync stands."""
        with self._database.writing() as connection:
            label = plain_label(vest_id) if _label_erased(connection, vest_id, on_vest=True) else label
            connection.execute(
                "INSERT INTO vests (vest_id, label, synced_s) VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
                " SET label = excluded.label, synced_s = coalesce(excluded.synced_s, synced_s)",
                (vest_id, label, synced_s),
            )

    def note_health(
        self, vest_id: str, firmware: str, battery_mv: int | None, card_free_kb: int | None
    ) -> None:
        """Of a known vest, for when it is not plugged in."""
        with self._database.writing() as connection:
            connection.execute(
                """UPDATE vests SET firmware = ?2, battery_mv = ?3, card_free_kb = ?4
                   WHERE vest_id = ?1 AND (firmware, battery_mv, card_free_kb) IS NOT (?2, ?3, ?4)""",
                (vest_id, firmware, battery_mv, card_free_kb),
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
        names = ((header.vest_id, f"{recording.number:08x}") for recording, header in headed)
        return [log for name in names for log in self._select("vest_id = ? AND recording_id = ?", *name)]

    def edition(self) -> tuple[float, float]:
        """Changes whenever any log does."""
        with self._database.reading() as connection:
            count, revisions = connection.execute("SELECT count(*), total(revision) FROM logs").fetchone()
        return count, revisions

    def pulled(self, vest_id: str, recording_id: str) -> Pulled:
        """Where a pull resumes: from the start if the stored file is missing or damaged, which mends it."""
        with self._database.writing() as connection:
            row = _row(connection, vest_id, recording_id)
            if row is None or not _intact(row, self._contents(row["path"])):
                return Pulled()
            return Pulled(row["pulled_size"], row["pulled_crc"])

    def extend(self, vest_id: str, recording_id: str, before: Pulled, data: bytes) -> None:
        """Take in the bytes that follow `before` in the vest's file. They must not end inside a block."""
        self._merge(vest_id, _recording_in(data, int(recording_id, 16)), (before, data))

    def recut(self, vest_id: str, recording_id: str) -> None:
        """Apply tombstones that are newer than the stored file."""
        self._merge(vest_id, Recording(int(recording_id, 16), {}), None)

    def erased_from(self, vest_id: str, recording_id: str) -> bool:
        """Whether the vest's own file holds some of an erased player's time."""
        with self._database.reading() as connection:
            query = """SELECT 1 FROM logs JOIN tombstones ON source = vest_id WHERE vest_id = ?
                       AND recording_id = ? AND reason = 'erased' AND start_s <= last_s AND end_s > first_s"""
            return bool(connection.execute(query, (vest_id, recording_id)).fetchone())

    def label_is_erased(self, vest_id: str) -> bool:
        """Whether the vest still calls itself by an erased player's name."""
        with self._database.reading() as connection:
            return _label_erased(connection, vest_id, on_vest=True)

    def note_relabelled(self, vest_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE erased_labels SET on_vest = 0 WHERE vest_id = ?", (vest_id,))

    def rename(self, vest_id: str, recording_id: str) -> None:
        """Name the stored file after its vest's label of today."""
        with self._database.writing() as connection:
            row = _row(connection, vest_id, recording_id)
            assert row
            stored = _recording_in(self._contents(row["path"]), int(recording_id, 16))
            path = self._new_path(connection, vest_id, stored, row["first_s"])
            if stored.blocks:
                make_folder((self._database.folder / path).parent)
                (self._database.folder / row["path"]).replace(self._database.folder / path)
            connection.execute("UPDATE logs SET path = ? WHERE path = ?", (path, row["path"]))

    def take_stock(self, *, thorough: bool) -> None:
        """Take in files that a crash or a restore left without a row. If thorough, also check every row."""
        with self._database.writing() as connection:  # so that no file is waiting for its row
            rows = {row["path"]: row for row in connection.execute("SELECT * FROM logs")}
            strays = [path for path in self._files() if path not in rows]
        for path, row in rows.items() if thorough else ():
            contents = self._contents(path)
            if not contents or (_intact(row, contents) and len(contents) == row["size"]):
                continue
            if any(found.number != int(row["recording_id"], 16) for found in recordings(contents)):
                with self._database.writing() as connection:
                    connection.execute("DELETE FROM logs WHERE path = ?", (path,))
                strays.append(path)
            else:
                self.recut(row["vest_id"], row["recording_id"])
        for path in strays:
            with suppress(UnreadableFile):
                self.add(self._contents(path), path)
                with self._database.writing() as connection:
                    taken = connection.execute("SELECT path FROM logs").fetchall()
                    if _folded(path) not in (_folded(row["path"]) for row in taken):
                        (self._database.folder / path).unlink()

    def _files(self) -> list[str]:
        return [
            f"{Path(folder).relative_to(self._database.folder).as_posix()}/{name}"
            for folder, _, names in os.walk(self.folder)
            for name in names
            if name.endswith(".tlog")
        ]

    def _select(self, condition: str, *values: str) -> list[StoredLog]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT vest_id, recording_id, label, path, size, first_s, last_s FROM logs JOIN vests USING"
                f" (vest_id) WHERE first_s NOT NULL AND {condition} ORDER BY first_s, vest_id, recording_id",
                values,
            ).fetchall()
        return [StoredLog(**{**row, "path": self._database.folder / row["path"]}) for row in rows]

    def _merge(self, vest_id: str, arrived: Recording, pull: tuple[Pulled, bytes] | None) -> None:
        recording_id = f"{arrived.number:08x}"
        with self._database.writing() as connection:
            row = _row(connection, vest_id, recording_id)
            if _label_erased(connection, vest_id):
                arrived = relabelled(arrived, plain_label(vest_id))
            header = arrived.header(recording_id)
            label = header.label if header else vest_id
            connection.execute("INSERT OR IGNORE INTO vests (vest_id, label) VALUES (?, ?)", (vest_id, label))
            path = row["path"] if row else self._new_path(connection, vest_id, arrived, _first_s(arrived))
            before = self._contents(path)
            stored = _recording_in(before, arrived.number)
            merged, span, fixes = _joined(connection, vest_id, stored, arrived, row)
            after = merged.pack()
            if after != before:
                self._write(self._database.folder / path, before, after)
            sound = row is not None and _intact(row, before)
            pulled = Pulled(row["pulled_size"], row["pulled_crc"]) if row and sound else Pulled()
            # The count moves on only from where it stands, so it never vouches for bytes that are gone.
            if pull and pull[0] in (pulled, Pulled()):
                pulled = pull[0].plus(pull[1])
            connection.execute(
                """INSERT INTO logs (vest_id, recording_id, path, size, crc, pulled_size, pulled_crc, fixes)
                   VALUES (?, ?, ?, 0, 0, 0, 0, 0) ON CONFLICT (vest_id, recording_id) DO NOTHING""",
                (vest_id, recording_id, path),
            )
            connection.execute(
                """UPDATE logs SET size = :size, crc = :crc, first_s = :first_s, last_s = :last_s,
                       pulled_size = :pulled_size, pulled_crc = :pulled_crc, fixes = :fixes,
                       revision = revision + (:fixes > fixes OR :size > size OR :mended),
                       arrived_s = iif(:fixes > fixes, :now_s, arrived_s), purged = purged AND :fixes <= fixes
                   WHERE path = :path""",
                {
                    "path": path,
                    "size": len(after),
                    "crc": crc32(after),
                    "first_s": span and span.start_s,
                    "last_s": span and span.end_s,
                    "pulled_size": pulled.size,
                    "pulled_crc": pulled.crc,
                    "fixes": fixes,
                    "mended": not sound,
                    "now_s": time.time(),
                },
            )

    def _new_path(
        self, connection: sqlite3.Connection, vest_id: str, recording: Recording, first_s: float | None
    ) -> str:
        label = connection.execute("SELECT label FROM vests WHERE vest_id = ?", (vest_id,)).fetchone()[0]
        folder = "logs/undated" if first_s is None else f"logs/{to_datetime(first_s):%Y-%m-%d}"
        rows = connection.execute("SELECT path FROM logs WHERE path GLOB ?", (folder + "/*",))
        taken = {_folded(row["path"]) for row in rows}

        def is_free(path: str) -> bool:
            # A file without a row is this log's own from an interrupted run, or is not ours to overwrite.
            return _folded(path) not in taken and all(
                found.number == recording.number for found in recordings(self._contents(path))
            )

        paths = (f"{folder}/{file_name(label)}{f' ({n})' if n > 1 else ''}.tlog" for n in count(1))
        return next(filter(is_free, paths))

    def _contents(self, path: str) -> bytes:
        try:
            return (self._database.folder / path).read_bytes()
        except FileNotFoundError:
            return b""

    def _write(self, path: Path, before: bytes, after: bytes) -> None:
        # Appending leaves a reader on Windows undisturbed, where replacing an open file would fail.
        if before and after.startswith(before):
            with path.open("ab") as file:
                file.write(after[len(before) :])
                file.flush()
                os.fsync(file.fileno())
        else:
            make_folder(path.parent)
            with replacing(path) as unfinished:
                unfinished.write_bytes(after)


def _recording_in(data: bytes, number: int) -> Recording:
    return next((found for found in recordings(data) if found.number == number), Recording(number, {}))


def _first_s(recording: Recording) -> float | None:
    return next(iter(recording.fixes("").time_s.tolist()), None)


def _joined(
    connection: sqlite3.Connection,
    vest_id: str,
    stored: Recording,
    arrived: Recording,
    row: sqlite3.Row | None,
) -> tuple[Recording, Span | None, int]:
    """What may be kept of both, the time that the log has ever covered, and how many fixes are left."""
    whole = Recording(arrived.number, arrived.blocks | stored.blocks)
    if _label_erased(connection, vest_id):
        whole = relabelled(whole, plain_label(vest_id))
    times_s = whole.fixes(vest_id).time_s
    ends_s = [float(times_s.min()), float(times_s.max())] if len(times_s) else []
    ends_s += [row["first_s"], row["last_s"]] if row and row["first_s"] is not None else []
    span = Span(min(ends_s), max(ends_s)) if ends_s else None
    if span and (gone := buried(connection, vest_id, span)):
        whole = cut(whole, gone)
        times_s = whole.fixes(vest_id).time_s
    return whole, span, len(times_s)


def _label_erased(connection: sqlite3.Connection, vest_id: str, *, on_vest: bool = False) -> bool:
    query = "SELECT 1 FROM erased_labels WHERE vest_id = ? AND on_vest >= ?"
    return bool(connection.execute(query, (vest_id, on_vest)).fetchone())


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
