"""Bringing files from other trackers, and from vests' cards, into the library."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from pathlib import Path

import numpy as np

from touchline.core.clock import from_local
from touchline.core.errors import TouchlineError
from touchline.core.fixes import Fixes
from touchline.core.library.raw.logs import LogStore
from touchline.core.library.raw.recordings import Recordings
from touchline.core.readers import each_reading
from touchline.core.readers.dates import believable, day_number
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import NO_ZONE

LOCAL_TIME = "The file gives no time zone, so its clock is taken as this computer's."


@dataclass
class ImportReport:
    added: list[Path] = field(default_factory=list)
    known: list[Path] = field(default_factory=list)
    """Already in the library."""
    undated: list[Path] = field(default_factory=list)
    """Not imported: they give only a time of day, so import them again with the day."""
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def import_files(
    paths: Iterable[Path],
    day: date | None,
    logs: LogStore,
    recordings: Recordings,
    progress: Callable[[int, int], None],
) -> ImportReport:
    if day and not believable(np.array(day_number(day.year))):
        raise TouchlineError(f"{day} cannot be the day of a recording. Check the year.")
    report = ImportReport()
    for done, (path, reading) in enumerate(each_reading(paths), 1):
        progress(done, 0)
        if isinstance(reading, UnreadableFile):
            report.failures.append(str(reading))
            continue
        try:
            is_new = (
                _add_log(path, logs)
                if reading.format == "tlog"
                else _add_tracks(path, reading, day, recordings, report.notes)
            )
        except UnreadableFile as error:
            report.failures.append(str(error))
            continue
        {True: report.added, False: report.known, None: report.undated}[is_new].append(path)
        notes = (LOCAL_TIME if note == NO_ZONE and _is_local(reading) else note for note in reading.notes)
        report.notes += [f"{path}: {note}" for note in notes if is_new]
    return report


def _add_log(path: Path, logs: LogStore) -> bool:
    before = logs.edition()
    logs.add(path.read_bytes(), str(path))
    return logs.edition() != before


def _add_tracks(
    path: Path, reading: Reading, day: date | None, recordings: Recordings, notes: list[str]
) -> bool | None:
    """Whether the file was new, or None if it cannot be added without a day."""
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    stored_at_s = recordings.imports.first_s(sha256)
    if day is None and not all(fixes.dated for fixes in reading.tracks):
        return None if stored_at_s is None else False
    tracks = [_on_day(fixes, day) if day else fixes for fixes in reading.tracks]
    if _is_local(reading):
        first_s = min(float(fixes.time_s.min()) for fixes in tracks)
        # The computer may have changed zone since, and what the coach said is tied to the stored times.
        known_s = stored_at_s if all(fixes.dated for fixes in reading.tracks) else None
        tracks = [_moved(fixes, round((known_s or from_local(first_s)) - first_s)) for fixes in tracks]
    is_new = stored_at_s != min(float(fixes.time_s.min()) for fixes in tracks)
    # Giving another day corrects the first, and importing again mends a stored copy that was damaged.
    if (is_new or not recordings.imports.is_whole(sha256, len(tracks))) and recordings.add(sha256, tracks):
        notes.append(f"{path}: positions that were erased or purged from this library were left out.")
    return is_new


def _on_day(fixes: Fixes, day: date) -> Fixes:
    return fixes if fixes.dated else _moved(fixes, datetime.combine(day, time(), UTC).timestamp())


def _moved(fixes: Fixes, by_s: float) -> Fixes:
    return replace(fixes, time_s=fixes.time_s + by_s, marks_s=fixes.marks_s + by_s, dated=True)


def _is_local(reading: Reading) -> bool:
    """Trackers' tables are on the club's clock, where GPX and TCX are in UTC by their own rules."""
    return NO_ZONE in reading.notes and reading.format not in ("gpx", "tcx")
