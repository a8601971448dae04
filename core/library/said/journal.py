"""Undo and redo of what the coach says, as the rows that each change added and removed.

Steps live in memory and hold no names, since teams and players are never part of one.
"""

import sqlite3
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import RLock
from typing import Any

from touchline.core.library.database import Database, columns
from touchline.core.library.said.statements import outdate
from touchline.core.span import Span

MOST_STEPS = 200

Rows = Counter[tuple[str, tuple[Any, ...]]]
"""How often each row is in each table."""


@dataclass(frozen=True)
class Step:
    name: str
    removed: Rows
    added: Rows
    wearers: frozenset[tuple[Any, ...]] = frozenset()
    """Every row, just after the step, of the vests and players that it paired."""

    def reversed(self) -> "Step":
        return replace(self, removed=self.added, added=self.removed)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._done: deque[Step] = deque(maxlen=MOST_STEPS)
        self._undone: deque[Step] = deque()
        self._players: set[int] = set()
        self._lock = RLock()

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """What is said inside becomes one step. If it fails half way, none of it stays."""
        with self._lock:
            self.names()
            before = self._rows()
            try:
                yield
            except Exception:
                after = self._rows()
                self._apply(Step(name, after - before, before - after))
                raise
            if (after := self._rows()) != before:
                added = after - before
                paired = {(row[0], row[3]) for row in _wearers(added)}
                theirs = frozenset(row for row in _wearers(after) if (row[0], row[3]) in paired)
                self._done.append(Step(name, before - after, added, theirs))
                self._undone.clear()
            self.names()

    def names(self) -> tuple[str | None, str | None]:
        """Of what `undo` and `redo` would do."""
        with self._lock, self._database.reading() as connection:
            self._forget_the_erased(connection)
            return self._done[-1].name if self._done else None, self._undone[
                -1
            ].name if self._undone else None

    def undo(self) -> str | None:
        """The name of the step that was undone, if any. Call `Library.refresh` next."""
        with self._lock:
            if self._done and self._done[-1].wearers:
                self._done[-1] = _with_carried_on(self._done[-1], self._rows())
            return self._move(self._done, self._undone)

    def redo(self) -> str | None:
        return self._move(self._undone, self._done)

    def clear(self) -> None:
        with self._lock:
            self._done.clear()
            self._undone.clear()

    def _move(self, source: deque[Step], target: deque[Step]) -> str | None:
        with self._lock:
            if not source or not self._apply(step := source[-1].reversed()):
                return None
            source.pop()
            target.append(step)
            return step.name

    def _forget_the_erased(self, connection: sqlite3.Connection) -> bool:
        """Any step may hold the roles or stints of a child who has since been erased, so all of them go."""
        players = {row[0] for row in connection.execute("SELECT id FROM players")}
        someone_left, self._players = bool(self._players - players), players
        if someone_left:
            self.clear()
        return someone_left

    def _rows(self) -> Rows:
        with self._database.reading() as connection:
            return Counter(
                (table, tuple(row))
                for table in _tables(connection)
                for row in connection.execute(f"SELECT * FROM {table}")
            )

    def _apply(self, step: Step) -> bool:
        with self._database.writing() as connection:
            if self._forget_the_erased(connection):
                return False
            tables = _tables(connection)
            for table, row in step.removed.elements():
                same = " AND ".join(f"{column} IS ?" for column in tables[table])
                connection.execute(
                    f"DELETE FROM {table} WHERE rowid = (SELECT rowid FROM {table} WHERE {same})", row
                )
            for table, row in step.added.elements():
                connection.execute(f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", row)
            for table, span in {_when(tables, *change) for change in step.removed + step.added}:
                if span:
                    outdate(connection, table, span)
            return True


def _wearers(rows: Rows) -> list[tuple[Any, ...]]:
    """As (vest, start, end, player)."""
    return [row for table, row in rows if table == "wearers"]


def _with_carried_on(step: Step, now: Rows) -> Step:
    """A name follows its vest when a session grows. That time goes when the naming is undone."""
    named, later = _wearers(step.added), set(_wearers(now)) - step.wearers
    for vest, start_s, end_s, player in named:  # which grows, as one addition may lead on to the next
        joined = {
            row for row in later if row[::3] == (vest, player) and (row[1] == end_s or row[2] == start_s)
        }
        named += joined
        later -= joined
    return replace(step, added=step.added | Counter(("wearers", row) for row in named))


def _tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The venues, and whatever is tied to a vest and a time, with their columns."""
    return {
        table: names
        for table, names in columns(connection).items()
        if table == "venues"
        or ("vest" in names and {"time_s", "start_s"} & {*names} and "session_id" not in names)
    }


def _when(tables: dict[str, list[str]], table: str, row: tuple[object, ...]) -> tuple[str, Span | None]:
    times_s = [
        value
        for column, value in zip(tables[table], row, strict=True)
        if column in ("time_s", "start_s", "end_s") and isinstance(value, float | int)
    ]
    return table, Span(min(times_s), max(times_s)) if times_s else None
