"""All that a library tells its coach, as a bag of facts that can be compared."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.faults.child import Failure
from tools.faults.operations import library_at
from tools.faults.scene import ANA
from tools.faults.survey import files_naming
from touchline.core.library.backups.restore import restore
from touchline.core.library.backups.snapshots import snapshots
from touchline.core.library.database import DamagedLibrary, NewerLibrary
from touchline.core.library.library import Library
from touchline.core.library.privacy.upkeep import tidy
from touchline.core.library.raw.recordings import load

Facts = Counter[tuple[object, ...]]
SAID = ("teams", "players", "wearers", "told_sessions WHERE kind NOT NULL", "given_pitches")
"""Erasure starts by noting that there was a session, with no kind. That changes nothing for the coach."""


def facts(place: Path) -> Facts:
    """Of the library as the coach finds it, once she has restored it if it told her to."""
    _take_back_migration(place / "library")
    try:
        return _facts(library_at(place))
    except (DamagedLibrary, NewerLibrary) as error:
        if "`touchline restore`" not in str(error):
            raise Failure(f"it does not say how to restore it: {error}") from error
    restore(place / "library")
    return _facts(library_at(place))


def final_facts(place: Path) -> Facts:
    """With figures, files, and what a backup file restores, once the library has tidied up."""
    facts(place)
    tidy(library := library_at(place))
    found = _facts(library)
    if (place / "backup").exists():
        with TemporaryDirectory(dir=place) as elsewhere:
            restore(Path(elsewhere), place / "backup")
            found.update(("backed up", *fact) for fact in _facts(Library(Path(elsewhere))))
    for summary in library.sessions():
        players = library.open(summary.id).players
        found.update(
            ("figures", summary.span, one.name, round(one.load.distance_m or 0, -1)) for one in players
        )
    found.update(
        ("file", path.suffix)
        for suffix in ("tlog", "npz")
        for path in library.database.folder.rglob(f"*.{suffix}")
    )
    if not any(player.name == ANA for player in library.club.players()):
        found.update(("her name is in", path.name) for path in files_naming(library.database.folder, ANA))
    return found


def require_between(found: Facts, before: Facts, after: Facts, *, atomic: bool) -> None:
    if lost := (before & after) - found:
        raise Failure(f"{lost.total()} facts were lost, such as {next(iter(lost))}")
    if extra := found - (before | after):
        raise Failure(f"{extra.total()} facts were doubled or came back, such as {next(iter(extra))}")
    if atomic and found not in (before, after):
        raise Failure("a step was left half done")


def _facts(library: Library) -> Facts:
    library.database.check()
    library.refresh()
    with library.database.reading() as connection:
        found: Facts = Counter(
            (table, *row) for table in SAID for row in connection.execute(f"SELECT * FROM {table}")
        )
    for recording in library.recordings.all():
        for fixes in load([recording])[0]:
            series = (fixes.time_s.tolist(), fixes.lat_deg.tolist(), fixes.lon_deg.tolist())
            found.update((recording.source, *fix) for fix in zip(*series, strict=True))
    return found


def _take_back_migration(folder: Path) -> None:
    """The tool's own migration changes nothing but the version, which today's app would refuse."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(folder / "library.sqlite")) as connection:
        if connection.execute("PRAGMA user_version").fetchone()[0] == 2:
            if not any(one.occasion == "before an update" for one in snapshots(folder)):
                raise Failure("it was migrated without a backup")
            connection.execute("PRAGMA user_version = 1")
