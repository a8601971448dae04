"""Removing what the retention setting no longer allows. The caller holds the upkeep lock."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from touchline.core.clock import DAY_S
from touchline.core.library.cache.detection import CONTEXT_S
from touchline.core.library.privacy.erasure import apply_tombstones, fingerprint_of
from touchline.core.library.privacy.ground import Ground, away
from touchline.core.library.privacy.retention import Retention
from touchline.core.library.privacy.worn import extent
from touchline.core.library.raw.provided import PREFIX
from touchline.core.library.raw.recordings import MissingLogs, Recording, Stored, load, update
from touchline.core.library.raw.tombstones import bury, fingerprint
from touchline.core.progress import Progress
from touchline.core.span import ALWAYS, merged, within

if TYPE_CHECKING:
    from touchline.core.library.library import Library

YEAR_S = 365.25 * DAY_S
ARRIVED = "iif(last_s BETWEEN arrived_s AND ?1, last_s, arrived_s)"
"""When a recording reached the library, given the time now. Never before it was made."""


@dataclass(frozen=True)
class Loss:
    recordings: int
    """Whose positions away from a venue would go."""
    sessions: int


def loss_under(library: "Library", kept: Retention) -> Loss:
    """What such a setting would delete at once."""
    old = merged(one.span.padded(1) for stored in expired(library, kept) for one in stored)
    return Loss(len(purge_due(library, kept)), sum(bool(within(old, one.span)) for one in library.sessions()))


def purge_due(library: "Library", kept: Retention) -> list[Recording]:
    condition = f"fixes AND NOT purged AND NOT unreadable AND {ARRIVED} <= ?1 - ?2"
    return library.recordings.where(condition, time.time(), kept.away_days * DAY_S)


def purge(library: "Library", recordings: Sequence[Recording], progress: Progress) -> None:
    """Take out of these what is away from every venue."""
    library.refresh(progress)  # a log that has only just come may make a session of an old one
    sessions, pitches = library.sessions(), library.venues.pitches()
    ground_of = _grounds(library)
    for done, recording in enumerate(recordings):
        progress(done, len(recordings))
        around = recording.span.padded(CONTEXT_S)
        grounds = [ground for one in sessions if one.span.overlap_s(around) and (ground := ground_of(one.id))]
        for fixes in load([recording])[0]:
            spans, its_fingerprint = away(fixes, grounds, pitches), fingerprint(fixes)
            with library.database.writing() as connection:
                # More of it may have come meanwhile, which starts its days again.
                now = library.recordings.where("key = ?", recording.key)
                if [(one.fixes, one.span) for one in now] == [(recording.fixes, recording.span)]:
                    bury(
                        connection,
                        recording.source,
                        spans,
                        "purged",
                        None if recording.recording_id else its_fingerprint,
                    )
                    update(connection, recording, "purged = 1")
            if spans:
                apply_tombstones(library.database)


def expired(library: "Library", kept: Retention) -> tuple[list[Recording], list[Stored]]:
    """The recordings, and the providers' matches, that are older than the library keeps."""
    now_s = time.time()
    if kept.session_years is None:
        return [], []
    made_s, arrived_s = now_s - kept.session_years * YEAR_S, now_s - kept.away_days * DAY_S
    recordings = library.recordings.where("fixes AND last_s < ? AND arrived_s <= ?", made_s, arrived_s)
    provided = library.provided.all()[0]
    return recordings, [
        one for one in provided if one.span.end_s < made_s and one.path.stat().st_mtime <= arrived_s
    ]


def expire(library: "Library", recordings: Sequence[Recording], provided: Sequence[Stored]) -> None:
    fingerprints = [fingerprint_of(recording) for recording in recordings]
    with library.database.writing() as connection:
        for recording, its_fingerprint in zip(recordings, fingerprints, strict=True):
            bury(connection, recording.source, [extent(recording)], "expired", its_fingerprint)
        for one in provided:
            bury(connection, PREFIX + one.key, [ALWAYS], "expired")
        spans = [(one.span.start_s, one.span.end_s) for one in (*recordings, *provided)]
        connection.executemany("DELETE FROM tags WHERE time_s BETWEEN ? AND ?", spans)
    apply_tombstones(library.database)
    library.forget()
    library.refresh()


def _grounds(library: "Library") -> Callable[[int], Ground | None]:
    @cache
    def ground_of(session_id: int) -> Ground | None:
        with suppress(MissingLogs):
            session = library.session(session_id)
            return None if session.pitch.source == "provider" else Ground.of(session)
        return None

    return ground_of
