"""The demo: virtual vests that run the real firmware, on a simulated match or on NMEA files."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.errors import TouchlineError
from touchline.core.load.zones import Zones
from touchline.core.progress import Progress, unwatched
from touchline.core.readers.files import HEAD_BYTES, MAX_FILE_BYTES
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.companion.demo_club import Played
    from touchline.core.analysis import Analysis
    from touchline.core.library.library import Library

SENTENCE = re.compile(rb"\$[A-Z]{2}(?:RMC|GGA),")


def command_line() -> tuple[str, list[str]]:
    """The program and arguments that open the demo in a process of its own."""
    start = (
        [] if getattr(sys, "frozen", False) else ["-c", "from touchline.companion.cli import main; main()"]
    )
    return sys.executable, [*start, "demo"]


@contextmanager
def temporary_library() -> Iterator[Path]:
    # Windows deletes no file that a virus scanner still has open.
    with TemporaryDirectory(prefix="touchline-demo-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


class Demo:
    """Without a folder, the vests have recorded a simulated match."""

    def __init__(self, folder: Path | None = None, zones: Zones | None = None, *, kept: bool = False) -> None:
        self.zones = zones
        self.simulated = folder is None
        self._files, self.skipped = _nmea_files(folder) if folder else ({}, [])
        self._vests: list[VirtualVest] = []
        self.match: Played | None = None
        """The simulated one, once it is recorded."""
        source = "a simulated match" if self.simulated else "your NMEA files"
        self.note = f"Demo: virtual vests with {source}." + ("" if kept else " Nothing here is kept.")

    def record(self, progress: Progress = unwatched) -> None:
        """Let each vest's firmware hear its sentences, then plug them all in. `progress` may raise."""
        days = self._simulate() if self.simulated else {name: _read(of) for name, of in self._files.items()}
        vests: list[VirtualVest] = []
        for name, recordings in days.items():
            progress(len(vests), len(days))
            vests.append(vest := VirtualVest(name))
            for nmea in recordings:
                vest.play(nmea)
                vest.restart()
        self._vests = vests

    def _simulate(self) -> dict[str, Iterator[bytes]]:
        from touchline.companion.demo_club import newest_match
        from touchline.core.simulation import to_nmea

        self.match = newest_match()
        return {fixes.name: map(to_nmea, [fixes]) for fixes in self.match.worn.values()}

    def found_club(self, library: Library) -> bool:
        """Add the made-up squads, once a simulated match is recorded, and only to an empty library."""
        from touchline.companion.demo_club import found_club

        if not self.match or library.club.teams() or library.logs.vests() or library.sessions():
            return False
        found_club(library, self.match)
        return True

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
