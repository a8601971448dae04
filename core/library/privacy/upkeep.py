"""What the library does for itself, without being asked."""

from contextlib import suppress
from typing import TYPE_CHECKING

from touchline.core.library.backups.snapshots import snapshots, take_snapshot
from touchline.core.library.database import Busy, Database, upkeep
from touchline.core.library.privacy.erasure import apply_tombstones, finish_erasures, remove_leftovers
from touchline.core.library.privacy.purge import expire, expired, purge, purge_due
from touchline.core.library.privacy.retention import retention
from touchline.core.progress import Progress, unwatched

if TYPE_CHECKING:
    from touchline.core.library.library import Library


def tidy(library: "Library") -> None:
    delete_what_is_due(library)
    back_up_automatically(library.database)


def delete_what_is_due(library: "Library", progress: Progress = unwatched, most: int | None = None) -> int:
    """Finish any erasure, then follow the retention setting. Gives how many recordings it went through.

    It takes no more than `most` of each kind, and does nothing while another copy of the app is at it.
    """
    database = library.database
    with suppress(Busy), upkeep(database.folder, wait_s=0):
        kept = retention(database)
        due, (old, old_provided) = purge_due(library, kept)[:most], expired(library, kept)
        if due or old or old_provided:
            database.check()  # a damaged one may have lost the sessions that say what to keep
            remove_leftovers(database)
            library.recordings.take_stock(thorough=False)
        apply_tombstones(database)
        finish_erasures(library)
        if due:
            purge(library, due, progress)
        if old or old_provided:
            expire(library, old[:most], old_provided)
        return len(due) + len(old[:most]) + len(old_provided)
    return 0


def back_up_automatically(database: Database) -> None:
    """If anything has changed since the last time."""
    with suppress(Busy), upkeep(database.folder, wait_s=0):
        if not any(one.taken_s > database.path.stat().st_mtime for one in snapshots(database.folder)):
            database.check()
            take_snapshot(database.path)
