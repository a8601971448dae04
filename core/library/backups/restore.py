"""Going back to a backup file or an automatic backup. It needs no library that opens.

The squad and what the coach said become the backup's. Logs that have come since stay, and so do erasures.
"""

import filecmp
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from touchline.core.errors import LibraryError, TouchlineError
from touchline.core.library.backups.backup import NotABackup, made_s, stored_files, unpack
from touchline.core.library.backups.snapshots import FOLDER, damage, snapshots, take_snapshot
from touchline.core.library.database import (
    BUSY_TIMEOUT_S,
    FILE_NAME,
    STAGING,
    DamagedLibrary,
    Database,
    NewerLibrary,
    explained,
    upkeep,
)
from touchline.core.library.privacy.erasure import apply_tombstones
from touchline.core.progress import Progress, unwatched
from touchline.core.saving import make_folder, put_in_place

SQLITE = b"SQLite format 3\0"
SCHEMA_COOKIE = slice(40, 44)
OUTLASTING = ("tombstones", "erased_players", "erased_labels", "club_keys", "library_identity", "retention")

Rows = dict[str, list[sqlite3.Row]]


class AnotherLibrary(TouchlineError):
    """The backup is not of this library, which has a squad of its own."""


@dataclass(frozen=True)
class Restored:
    made_s: float | None
    """When the backup was made. None if there was none, and only the logs were taken in again."""


def restore(
    folder: Path,
    source: Path | None = None,
    *,
    replace_another: bool = False,
    progress: Progress = unwatched,
) -> Restored:
    """Without a source, from the newest automatic backup that is sound. Open and refresh the library next."""
    staging = folder / STAGING
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with upkeep(folder):
        try:
            present = _present(folder)
            if source:
                staged, when_s = _stage(source, staging, progress)
            else:
                staged, when_s = _stage_newest(folder, present, staging)
            outlasting = _outlasting(folder)
            if source and present and not replace_another:
                _refuse_another(source, present, staged)
            _carry_over(outlasting, staged)
            apply_tombstones(staged)
            with staged.writing() as connection:
                connection.execute("UPDATE retention SET stock_due = 1")
            if present:
                take_snapshot(present.path, "before a restore")
            _move_in(staging, folder)
            _swap(staged, folder, present)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        apply_tombstones(Database(folder))
    return Restored(when_s)


def backup_made_s(source: Path) -> float:
    """Of a backup file or an automatic backup."""
    return source.stat().st_mtime if _is_database(source) else made_s(source)


def _is_database(source: Path) -> bool:
    with suppress(OSError), source.open("rb") as file:
        return file.read(len(SQLITE)) == SQLITE
    return False


def _present(folder: Path) -> Database | None:
    """The library as it is, if it is there and sound."""
    with suppress(DamagedLibrary, NewerLibrary):
        if _is_database(folder / FILE_NAME):
            (database := Database(folder)).check()
            return database
    return None


def _clear(staging: Path) -> None:
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()


def _stage(source: Path, staging: Path, progress: Progress) -> tuple[Database, float | None]:
    when_s = backup_made_s(source)
    _clear(staging)
    if _is_database(source):
        shutil.copyfile(source, staging / FILE_NAME)
    else:
        unpack(source, staging, progress)
    with (staging / FILE_NAME).open("rb") as file:
        if not any(file.read(SCHEMA_COOKIE.stop)[SCHEMA_COOKIE]):  # it would pass for a new library
            raise NotABackup(source)
    try:
        (staged := Database(staging)).check()
    except NewerLibrary as error:
        raise NotABackup(
            source, "a newer Touchline made this backup, so update Touchline to restore it"
        ) from error
    except DamagedLibrary as error:
        raise NotABackup(source) from error
    return staged, when_s


def _stage_newest(folder: Path, present: Database | None, staging: Path) -> tuple[Database, float | None]:
    for snapshot in snapshots(folder):
        with suppress(NotABackup):
            return _stage(snapshot.path, staging, unwatched)
    if present or not ((folder / FILE_NAME).exists() or snapshots(folder)):
        raise LibraryError(f"{folder}: there is no automatic backup to restore. Give a backup file.")
    _clear(staging)
    return Database(staging), None


def _outlasting(folder: Path) -> Rows:
    """From the newest copy that is sound, since a damaged tombstone could bury anything."""
    for path in filter(_is_database, [folder / FILE_NAME, *(one.path for one in snapshots(folder))]):
        with (
            suppress(DamagedLibrary),
            explained(folder),
            closing(sqlite3.connect(path, BUSY_TIMEOUT_S)) as connection,
        ):
            connection.row_factory = sqlite3.Row
            if not damage(connection):
                return {
                    table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in OUTLASTING
                }
    return {table: [] for table in OUTLASTING}


def _refuse_another(source: Path, present: Database, staged: Database) -> None:
    with present.reading() as ours, staged.reading() as theirs:
        here, there = (
            {row[0] for row in each.execute("SELECT * FROM library_identity")} for each in (ours, theirs)
        )
        own = source.resolve().parent == (present.folder / FOLDER).resolve() or here & there
        if not own and ours.execute("SELECT 1 FROM players").fetchone():
            raise AnotherLibrary(
                f"{source}: this is a backup of another library, and would replace this one's squad. "
                "Nothing has changed."
            )


def _carry_over(rows: Rows, staged: Database) -> None:
    with staged.writing() as connection:
        connection.executemany(
            "INSERT OR IGNORE INTO tombstones VALUES (?, ?, ?, ?, ?, 0)",
            [row[:5] for row in rows["tombstones"]],
        )
        # An erasure that only the backup knows of has yet to reach the automatic backups here.
        connection.execute("UPDATE erased_players SET finished = 0")
        for table in ("erased_players", "erased_labels"):
            connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", rows[table])
        # Keys that have been given out since must still open their vests.
        connection.executemany(
            "INSERT OR IGNORE INTO club_keys SELECT coalesce(min(position), 0) - 1, ? FROM club_keys",
            [(row["key"],) for row in reversed(rows["club_keys"])],
        )
        connection.executemany(
            "INSERT INTO library_identity SELECT ? WHERE NOT EXISTS (SELECT 1 FROM library_identity)",
            rows["library_identity"],
        )
        # Of two settings the longer stands, so that a restore never sets off a deletion.
        connection.executemany(
            """UPDATE retention SET away_days = max(away_days, ?), session_years = max(session_years, ?),
               backed_up_s = coalesce(?, backed_up_s)""",
            [(row["away_days"], row["session_years"], row["backed_up_s"]) for row in rows["retention"]],
        )


def _move_in(staging: Path, folder: Path) -> None:
    """A log that differs from the one here is put beside it, and the two are merged when stock is taken."""
    for name, path in stored_files(staging).items():
        target = folder / name
        if target.exists() and filecmp.cmp(path, target, shallow=False):
            continue
        while name.startswith("logs/") and target.exists():
            target = target.with_stem(target.stem + "+")
        make_folder(target.parent)
        put_in_place(path, target)


def _swap(staged: Database, folder: Path, present: Database | None) -> None:
    path = folder / FILE_NAME
    if present:
        # One transaction, so another copy of the app sees the old library or the new.
        with (
            closing(sqlite3.connect(staged.path)) as new,
            closing(sqlite3.connect(path, BUSY_TIMEOUT_S)) as old,
        ):
            new.backup(old)
        return
    if path.exists() and path.stat().st_size:
        make_folder(folder / FOLDER)
        shutil.copyfile(path, folder / FOLDER / f"{time.strftime('%Y-%m-%d %H%M%S')}.damaged")
    path.with_name(f"{FILE_NAME}-journal").unlink(missing_ok=True)
    put_in_place(staged.path, path)
