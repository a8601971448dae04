"""The library's SQLite file: opening it, its schema version, and transactions."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from touchline.core.errors import LibraryError
from touchline.core.library.backups.snapshots import damage, snapshots, take_snapshot

Migration = Callable[[sqlite3.Connection], object]
MIGRATIONS: tuple[Migration, ...] = ()
"""The first takes schema 1 to schema 2, and so on. The `.sql` files are always the newest schema."""
FILE_NAME = "library.sqlite"
STAGING = "staging"
"""The folder in the library where a backup or a restore is put together."""
APPLICATION_ID = int.from_bytes(b"TchL")
BUSY_TIMEOUT_S = 30
LOCK_TIMEOUT_S = 600
NO_ACCESS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}


class DamagedLibrary(LibraryError):
    """Only a restore will help."""


class NewerLibrary(LibraryError):
    """Only an update will help."""


class Busy(LibraryError):
    """Another thread or process is in the way."""


def default_folder() -> Path:
    return user_data_path("Touchline", appauthor=False)


class Database:
    """A library's facts. Each transaction has its own connection, so any thread or process may use it."""

    def __init__(self, folder: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._migrations = migrations
        self._version = 1 + len(migrations)
        with explained(folder):
            # Other accounts on the laptop have no business with children's locations.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.reading() as connection:
            version = self._stored_version(connection)
        if version < self._version:
            self._upgrade()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the facts."""
        with self._connection() as connection, connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time across threads and processes."""
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            self._stored_version(connection)  # a newer copy of the app may have migrated it meanwhile
            yield connection

    def check(self) -> None:
        """Read every page, and raise `DamagedLibrary` if one is wrong."""
        with self.reading() as connection:
            if fault := damage(connection):
                raise _damaged(self.folder, fault)
            with closing(sqlite3.connect(":memory:")) as fresh:
                _create(fresh)
                if missing := _all_columns(fresh) - _all_columns(connection):
                    raise _damaged(self.folder, f"it has no {min(missing)}")

    def compact(self) -> None:
        """Write the file afresh, so that no free page keeps what was deleted."""
        with self._connection() as connection:
            connection.execute("VACUUM")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with explained(self.folder), closing(sqlite3.connect(self.path, BUSY_TIMEOUT_S)) as connection:
            connection.row_factory = sqlite3.Row
            connection.executescript(
                """PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
                   PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY"""
            )
            yield connection

    def _stored_version(self, connection: sqlite3.Connection) -> int:
        """0 for a new library."""
        application, version, schema_changes = (
            int(connection.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("application_id", "user_version", "schema_version")
        )
        if not schema_changes:
            # Starting afresh would look like a library that lost everything, and oust its backups.
            if snapshots(self.folder):
                raise _damaged(self.folder, "it is missing or empty")
            return 0
        if application != APPLICATION_ID or version < 1:
            raise _damaged(self.folder, "it is not Touchline's")
        if version > self._version:
            raise NewerLibrary(
                f"{self.folder}: this library was written by a newer Touchline. Update Touchline to open it, "
                "or go back to a backup with `touchline restore`."
            )
        return version

    def _upgrade(self) -> None:
        with self._connection() as connection, connection:
            connection.execute("PRAGMA foreign_keys = OFF")  # or rebuilding a table would cascade
            connection.execute("BEGIN IMMEDIATE")
            version = self._stored_version(connection)  # another process may have got here first
            if version == 0:
                _create(connection)
                if any((self.folder / name).exists() for name in ("logs", "imports")):
                    connection.execute("UPDATE retention SET stock_due = 1")
            elif version < self._version:
                take_snapshot(self.path, "before an update")
                self._migrate(connection, version)
            connection.execute(f"PRAGMA user_version = {self._version}")

    def _migrate(self, connection: sqlite3.Connection, version: int) -> None:
        try:
            for migration in self._migrations[version - 1 :]:
                migration(connection)
            if fault := damage(connection):
                raise sqlite3.IntegrityError(fault)
        except sqlite3.Error as error:
            if _is_about_access(error):
                raise
            raise LibraryError(
                f"{self.folder}: the library could not be brought up to date ({error}), and is as it was. "
                "Use the earlier Touchline, and report this."
            ) from error


def upkeep(folder: Path, wait_s: float = LOCK_TIMEOUT_S) -> AbstractContextManager[None]:
    """Only one erasure, purge, backup or restore at a time."""
    return locked(folder, "upkeep", wait_s)


@contextmanager
def locked(folder: Path, name: str, wait_s: float = LOCK_TIMEOUT_S) -> Iterator[None]:
    """One holder at a time, across threads and processes.

    The lock is an empty database of its own, so it works while the library is damaged. A crash frees it.
    """
    with explained(folder), closing(sqlite3.connect(folder / f"{name}.lock", wait_s)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn the faults of disks and of SQLite into what a person can do about them."""
    try:
        yield
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(error, OSError) or _is_about_access(error):
            raise (Busy if _code(error) == sqlite3.SQLITE_BUSY else LibraryError)(
                f"{folder}: the library cannot be used ({error}). Check that it is a folder you may write "
                "to, that the disk has room, and that no other Touchline is busy with it."
            ) from error
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise  # a broken constraint or call is the caller's business
        raise _damaged(folder, str(error)) from error


def _is_about_access(error: Exception) -> bool:
    return _code(error) in NO_ACCESS


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _damaged(folder: Path, fault: str) -> DamagedLibrary:
    return DamagedLibrary(
        f"{folder / FILE_NAME}: the library's database is damaged ({fault}). The logs beside it are safe. "
        "Restore a backup in the window, or with `touchline restore`."
    )


def columns(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """Of every table."""
    found: dict[str, list[str]] = {}
    for table, column in connection.execute(
        """SELECT tables.name, columns.name FROM sqlite_master tables, pragma_table_info(tables.name) columns
           WHERE tables.type = 'table' AND tables.name NOT GLOB 'sqlite_*' ORDER BY tables.name, cid"""
    ):
        found.setdefault(table, []).append(column)
    return found


def _all_columns(connection: sqlite3.Connection) -> set[str]:
    return {f"{table}.{name}" for table, names in columns(connection).items() for name in names}


def _create(connection: sqlite3.Connection) -> None:
    for schema in sorted(Path(__file__).parent.glob("schema/*.sql")):
        # executescript() would commit half way, so run the statements one by one.
        for statement in schema.read_text("utf-8").split(";\n"):
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
