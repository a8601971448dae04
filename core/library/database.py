"""The library's SQLite file: opening it, its schema version, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from touchline.core.errors import LibraryError

SCHEMA_VERSION = 1
BUSY_TIMEOUT_S = 30


def default_folder() -> Path:
    return user_data_path("Touchline", appauthor=False)


class Database:
    """A library's facts. Each transaction has its own connection, so any thread or process may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "library.sqlite"
        with self._explained():
            # Other accounts on the laptop have no business with children's locations.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.reading() as connection:
            version = _version(connection)
        if version > SCHEMA_VERSION:
            raise LibraryError(
                f"{folder}: this library was written by a newer Touchline. Update Touchline to open it."
            )
        if version == 0:
            self._create()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the facts."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time across threads and processes."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(sqlite3.connect(self.path, timeout=BUSY_TIMEOUT_S)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            with connection:
                connection.execute(begin)
                yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            raise LibraryError(
                f"{self.folder}: the library cannot be used ({error}). "
                "Check that it is a folder you may write to, and that the disk has room."
            ) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise  # a broken constraint or query is a bug, not a damaged file
            raise LibraryError(
                f"{self.path}: the library's database is damaged ({error}). Restore it from a copy, "
                "or import the raw logs beside it into a new library."
            ) from error

    def _create(self) -> None:
        with self.writing() as connection:
            if _version(connection):
                return  # another process got here first
            for schema in sorted(Path(__file__).parent.glob("*.sql")):
                # executescript() would commit half way, so run the statements one by one.
                for statement in schema.read_text("utf-8").split(";\n"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
