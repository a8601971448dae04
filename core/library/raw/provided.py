"""Providers' tracking in the library: a file under `tracking/` for each team of each match."""

import hashlib
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from touchline.core.arrays import Bools, Floats
from touchline.core.errors import LibraryError
from touchline.core.frames import Frames
from touchline.core.library.database import Database
from touchline.core.library.raw.imports import DAMAGE, save_arrays
from touchline.core.library.raw.recordings import MissingLogs, Stored
from touchline.core.library.raw.tombstones import buried
from touchline.core.session.session import Session
from touchline.core.span import Span, covered

PREFIX = "tracking/"
"""Of the sources in tombstones."""


class ProvidedMatches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.folder / "tracking"

    def add(self, frames: Frames) -> None:
        """A match is known by its positions, so adding it on another day corrects the first."""
        source = _digest(frames.xy_m)
        with self._database.writing() as connection:
            if buried(connection, PREFIX + source):
                raise LibraryError("This match was deleted for being older than the library keeps sessions.")
            self._save(source, _cut(connection, frames))

    def recut(self, source: str) -> None:
        """Apply tombstones that are newer than the stored file."""
        with self._database.writing() as connection:
            if buried(connection, PREFIX + source):
                (self._folder / f"{source}.npz").unlink()
            elif (kept := _cut(connection, frames := self.frames(source))) is not frames:
                self._save(source, kept)

    def names(self, source: str) -> list[str]:
        with np.load(self._folder / f"{source}.npz") as arrays:
            return list(map(str, arrays["names"]))

    def _save(self, source: str, frames: Frames) -> None:
        arrays: dict[str, Any] = {
            name: values.astype(np.float32) if name.endswith("xy_m") else values
            for name, values in asdict(frames).items()
            if values is not None
        }
        save_arrays(self._folder / f"{source}.npz", arrays)

    def all(self) -> tuple[list[Stored], list[str]]:
        """Those that can be read, and a message for each that cannot."""
        found, problems = [], []
        for path in sorted(self._folder.glob("*.npz")):
            try:
                with np.load(path) as arrays:
                    first_s, last_s = arrays["time_s"][[0, -1]].tolist()
                edition, file = str(path.stat().st_mtime_ns), f"tracking/{path.name}"
                found.append(Stored(path.stem, edition, Span(first_s, last_s), self._database, file))
            except DAMAGE:
                problems.append(_damaged(path))
        return found, problems

    def frames(self, source: str) -> Frames:
        path = self._folder / f"{source}.npz"
        try:
            with np.load(path) as file:
                arrays = {name: file[name] for name in file}
        except DAMAGE as error:
            raise MissingLogs(_damaged(path)) from error
        arrays |= {name: values.astype(float) for name, values in arrays.items() if name.endswith("xy_m")}
        names, length_m, width_m = (arrays.pop(name).tolist() for name in ("names", "length_m", "width_m"))
        return Frames(names=tuple(names), length_m=length_m, width_m=width_m, **arrays)

    def sessions(self, stored: Iterable[Stored]) -> tuple[list[Session], list[str]]:
        found, problems = [], []
        for one in stored:
            try:
                found.append(self.session(one.key))
            except MissingLogs as error:
                problems.append(str(error))
        return [session for session in found if session.appearances], problems

    def session(self, source: str) -> Session:
        from touchline.core.value.provided import provided_session

        session = provided_session(self.frames(source), source)
        return replace(session, appearances=tuple(one for one in session.appearances if len(one.track)))

    @staticmethod
    def source_of(track_keys: Iterable[str]) -> str:
        """The name of the file that a session's tracks came from."""
        return next(iter(track_keys)).partition("/")[0]


def column_source(path_m: Floats) -> str:
    """What tombstones know one player's path by. The other team's file has it turned round."""
    return PREFIX + _digest(np.abs(path_m))


def _digest(xy_m: Floats) -> str:
    return hashlib.sha256(np.nan_to_num(xy_m.astype(np.float32)).tobytes()).hexdigest()[:16]


def _cut(connection: sqlite3.Connection, frames: Frames) -> Frames:
    """The same object if there is nothing to cut. Tombstones count from the first frame."""
    since_s = frames.time_s - frames.time_s[0]
    ours, cut_ours = _cut_side(connection, frames.xy_m, since_s)
    theirs, cut_theirs = (
        (None, set())
        if frames.opponents_xy_m is None
        else _cut_side(connection, frames.opponents_xy_m, since_s)
    )
    if not cut_ours | cut_theirs:
        return frames
    names = tuple(unnamed(column) if column in cut_ours else name for column, name in enumerate(frames.names))
    return replace(frames, names=names, xy_m=ours, opponents_xy_m=theirs)


def _cut_side(connection: sqlite3.Connection, xy_m: Floats, since_s: Floats) -> tuple[Floats, set[int]]:
    def under_tombstones(path_m: Floats) -> Bools:
        return covered(buried(connection, column_source(path_m)), since_s)

    xy_m, columns = xy_m.copy(), set()
    for column in range(xy_m.shape[1]):
        path_m = xy_m[:, column]
        # A path that has been cut is known by what is left of it, which may have been erased later.
        while not np.isnan(path_m[gone := under_tombstones(path_m)]).all():
            path_m[gone] = np.nan
            columns.add(column)
    return xy_m, columns


def unnamed(column: int) -> str:
    return f"Track {column + 1}"


def _damaged(path: Path) -> str:
    return f"{path} is missing or damaged. Import its tracking again."
