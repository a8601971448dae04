"""Bringing files from other trackers, and from vests' cards, into the library."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from pathlib import Path

from touchline.core.fixes import Fixes
from touchline.core.library.logs import LogStore
from touchline.core.library.recordings import Recordings
from touchline.core.readers import read_paths
from touchline.core.readers.reading import Reading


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
    paths: Iterable[Path], day: date | None, logs: LogStore, recordings: Recordings
) -> ImportReport:
    batch = read_paths(paths)
    report = ImportReport(failures=[str(failure) for failure in batch.failures.values()])
    for path, reading in batch.readings.items():
        report.notes += [f"{path}: {note}" for note in reading.notes]
        if reading.format == "tlog":
            before = logs.logs()
            grew = any(log not in before for log in logs.add(path.read_bytes(), path.stem))
            outcome = report.added if grew else report.known
        else:
            outcome = _import_tracks(path, reading, day, recordings, report)
        outcome.append(path)
    return report


def _import_tracks(
    path: Path, reading: Reading, day: date | None, recordings: Recordings, report: ImportReport
) -> list[Path]:
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    stored_at_s = recordings.imported_at_s(sha256)
    if day is None and not all(fixes.dated for fixes in reading.tracks):
        return report.undated if stored_at_s is None else report.known
    tracks = [_on_day(fixes, day) if day else fixes for fixes in reading.tracks]
    is_new = stored_at_s != min(fixes.time_s.min() for fixes in tracks)
    # Giving another day corrects the first, and importing again mends a stored copy that was damaged.
    if is_new or not recordings.is_sound(sha256):
        recordings.add(sha256, tracks)
    return report.added if is_new else report.known


def _on_day(fixes: Fixes, day: date) -> Fixes:
    if fixes.dated:
        return fixes
    midnight_s = datetime.combine(day, time(), UTC).timestamp()
    return replace(fixes, time_s=fixes.time_s + midnight_s, marks_s=fixes.marks_s + midnight_s, dated=True)
