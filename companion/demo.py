"""The demo: virtual vests that run the real firmware, on a simulated match or on NMEA files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.errors import TouchlineError
from touchline.core.load.zones import Zones
from touchline.core.readers.files import HEAD_BYTES, MAX_FILE_BYTES
from touchline.core.session.session import SIMULATED
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.library.library import Library

SENTENCE = re.compile(rb"\$[A-Z]{2}(?:RMC|GGA),")


class Demo:
    """Without a folder, the vests have recorded a simulated match."""

    def __init__(self, folder: Path | None = None, zones: Zones | None = None, *, kept: bool = False) -> None:
        self.zones = zones
        self.simulated = folder is None
        self._files, self.skipped = _nmea_files(folder) if folder else ({}, [])
        self._vests: list[VirtualVest] = []
        source = "a simulated match" if self.simulated else "your NMEA files"
        self.note = f"Demo: virtual vests with {source}." + ("" if kept else " Nothing here is kept.")

    def record(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Let each vest's firmware hear its sentences, then plug them all in. `progress` may raise."""
        days = _simulated() if self.simulated else {name: _read(of) for name, of in self._files.items()}
        vests: list[VirtualVest] = []
        for name, recordings in days.items():
            progress(len(vests), len(days))
            vests.append(vest := VirtualVest(name))
            for nmea in recordings:
                vest.play(nmea)
                vest.restart()
        self._vests = vests

    def plugged_in(self) -> list[SerialTransport]:
        return [SerialTransport(vest.url) for vest in self._vests]

    def analyses(self, library: Library) -> dict[int, Analysis]:
        """By session id and oldest first, what these vests took part in. The library may hold more."""
        ours = {vest.vest_id for vest in self._vests}
        spans = [Span(log.first_s, log.last_s) for log in library.logs.logs() if log.vest_id in ours]
        meanwhile = {
            summary.id: library.open(summary.id, self.zones)
            for summary in reversed(library.sessions())
            if any(summary.span.overlap_s(span) for span in spans)
        }
        return {
            session_id: analysis
            for session_id, analysis in meanwhile.items()
            if any(appearance.track.key in ours for appearance in analysis.session.appearances)
        }


def _simulated() -> dict[str, Iterator[bytes]]:
    """The labels travel with the logs, so no library can later take them for real."""
    from touchline.core.simulation import MatchPlan, simulate, to_nmea

    vests = simulate(MatchPlan(age="youth")).vests
    return {f"{SIMULATED} {number:02}": map(to_nmea, [fixes]) for number, fixes in enumerate(vests, 1)}


def _nmea_files(folder: Path) -> tuple[dict[str, list[Path]], list[str]]:
    """The NMEA files by stem, since files of one name are one vest's, and a message for each other file."""
    found, skipped = defaultdict(list), []
    for path in sorted(folder.glob("[!.]*")):
        if not path.is_file():
            continue
        if not SENTENCE.search(_content(path, HEAD_BYTES)):
            skipped.append(f"{path}: skipped, because it holds no NMEA positions.")
        elif path.stat().st_size > MAX_FILE_BYTES:
            skipped.append(f"{path}: skipped, because it is over {MAX_FILE_BYTES // 10**6} MB.")
        else:
            found[path.stem].append(path)
    if not found:
        raise TouchlineError(
            f"{folder}: no NMEA file that a vest could replay is in this folder. Give one whose files have "
            "lines that start $GPRMC or $GNRMC, or use `touchline analyse` for other formats."
        )
    return found, skipped


def _read(paths: list[Path]) -> Iterator[bytes]:
    return map(_content, paths)


def _content(path: Path, size: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise TouchlineError(f"{path}: {error.strerror}. Check that you may read it.") from error
