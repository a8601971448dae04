"""Recordings in which no venue was found. They are listed by time alone, until the purge takes them."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from touchline.core.clock import DAY_S
from touchline.core.errors import TouchlineError
from touchline.core.library.database import upkeep
from touchline.core.library.privacy.purge import ARRIVED, purge
from touchline.core.library.privacy.retention import retention
from touchline.core.library.raw.recordings import Recording
from touchline.core.progress import unwatched
from touchline.core.span import Span, hull

if TYPE_CHECKING:
    from touchline.core.library.library import Library

_IN_NO_SESSION = """fixes AND NOT purged AND NOT unreadable AND key IN (SELECT recording FROM analysed)
    AND NOT EXISTS (SELECT 1 FROM sessions JOIN session_vests ON session_id = id
                    WHERE start_s BETWEEN first_s - 86400 AND last_s AND end_s >= first_s
                    AND session_vests.vest = recordings.vest)"""


@dataclass(frozen=True)
class Unplaced:
    """Those that were switched on and off together, as a squad's or a bag's are."""

    span: Span
    recordings: tuple[Recording, ...]
    purge_s: float

    @property
    def names(self) -> list[str]:
        return sorted({recording.name for recording in self.recordings})


def unplaced(library: "Library") -> list[Unplaced]:
    """Newest first."""
    kept_s = retention(library.database).away_days * DAY_S
    with library.database.reading() as connection:
        query = f"SELECT key, {ARRIVED} FROM recordings WHERE NOT purged"
        arrived_s = dict(map(tuple, connection.execute(query, (time.time(),))))
    groups: list[list[Recording]] = []
    for recording in library.recordings.where(_IN_NO_SESSION):
        if groups and _together(groups[-1][0].span, recording.span):
            groups[-1].append(recording)
        else:
            groups.append([recording])
    return [
        Unplaced(
            hull(one.span for one in group),
            tuple(group),
            min(arrived_s.get(one.key, time.time()) for one in group) + kept_s,
        )
        for group in reversed(groups)
    ]


def keep_as_session(library: "Library", found: Unplaced) -> None:
    """Around the longest that was on foot, since the others may have gone elsewhere. Call `refresh` next."""
    *likelier, last = sorted(found.recordings, key=lambda one: -one.span.duration_s)
    for recording in likelier:
        try:
            return library.corrections.was_session(recording.vest, recording.span)
        except TouchlineError:
            continue
    return library.corrections.was_session(last.vest, last.span)


def delete_now(library: "Library", found: Unplaced) -> None:
    with upkeep(library.database.folder):
        purge(library, found.recordings, unwatched)
    library.forget()


def _together(one: Span, other: Span) -> bool:
    return one.padded(1).overlap_s(other.padded(1)) > 0.5 * max(one.duration_s, other.duration_s)
