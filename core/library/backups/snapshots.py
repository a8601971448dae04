"""Automatic backups: copies of the database under `backups/`. A restore finds the logs by itself."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from touchline.core.clock import to_datetime
from touchline.core.saving import make_folder, replacing

FOLDER = "backups"
KEPT = 10


@dataclass(frozen=True)
class Snapshot:
    path: Path
    taken_s: float

    @property
    def occasion(self) -> str:
        """Such as "before a restore". Empty for a day's."""
        return " ".join(self.path.stem.split()[2:])


def snapshots(library_folder: Path) -> list[Snapshot]:
    """Newest first."""
    found = (Snapshot(path, path.stat().st_mtime) for path in (library_folder / FOLDER).glob("*.sqlite"))
    return sorted(found, key=lambda snapshot: snapshot.taken_s, reverse=True)


def take_snapshot(database_path: Path, occasion: str = "") -> Path:
    """Without an occasion it is the day's, and takes the place of an earlier one of that day."""
    now = to_datetime(time.time()).astimezone()
    name = f"{now:%Y-%m-%d %H%M%S} {occasion}" if occasion else f"{now:%Y-%m-%d}"
    path = database_path.parent / FOLDER / f"{name}.sqlite"
    make_folder(path.parent)
    with replacing(path) as copy:
        copy_database(database_path, copy)
    for old in [one for one in snapshots(database_path.parent) if one.path != path][KEPT - 1 :]:
        old.path.unlink(missing_ok=True)
    return path


def copy_database(source: Path, target: Path) -> None:
    """One consistent state, without free pages. A damaged database raises, and so never ousts a good copy."""
    with closing(sqlite3.connect(source, timeout=30)) as connection:
        if fault := damage(connection):
            raise sqlite3.DatabaseError(fault)
        connection.execute("VACUUM INTO ?", (str(target),))


def damage(connection: sqlite3.Connection) -> str | None:
    verdict: str = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        return verdict.splitlines()[-1]
    return "a row has lost its parent" if connection.execute("PRAGMA foreign_key_check").fetchone() else None
