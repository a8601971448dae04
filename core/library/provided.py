"""Providers' tracking in the library: a file under `tracking/` for each team of each match."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from touchline.core.frames import Frames
from touchline.core.library.recordings import DAMAGE, MissingLogs, Stored, save_arrays
from touchline.core.session.session import Session
from touchline.core.span import Span


class ProvidedMatches:
    def __init__(self, library_folder: Path) -> None:
        self._folder = library_folder / "tracking"

    def add(self, frames: Frames) -> None:
        """A match is known by its positions, so adding it on another day corrects the first."""
        arrays = {name: values for name, values in asdict(frames).items() if values is not None}
        arrays |= {
            name: values.astype(np.float32) for name, values in arrays.items() if name.endswith("xy_m")
        }
        source = hashlib.sha256(np.nan_to_num(arrays["xy_m"]).tobytes()).hexdigest()[:16]
        self._folder.mkdir(exist_ok=True)
        save_arrays(self._folder / f"{source}.npz", arrays)

    def all(self) -> tuple[list[Stored], list[str]]:
        """Those that can be read, and a message for each that cannot."""
        found, problems = [], []
        for path in sorted(self._folder.glob("*.npz")):
            try:
                with np.load(path) as arrays:
                    first_s, last_s = arrays["time_s"][[0, -1]].tolist()
                found.append(Stored(path, str(path.stat().st_mtime_ns), Span(first_s, last_s)))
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
                found.append(self.session(one.path.stem))
            except MissingLogs as error:
                problems.append(str(error))
        return found, problems

    def session(self, source: str) -> Session:
        from touchline.core.session.provided import provided_session

        return provided_session(self.frames(source), source)

    @staticmethod
    def source_of(track_keys: Iterable[str]) -> str:
        """The name of the file that a session's tracks came from."""
        return next(iter(track_keys)).partition("/")[0]


def _damaged(path: Path) -> str:
    return f"{path} is missing or damaged. Import its tracking again."
