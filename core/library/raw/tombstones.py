"""Times of a vest or track that were removed on purpose. Every store leaves them out of whatever arrives."""

import sqlite3
from collections.abc import Iterable
from typing import Literal

import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.span import ALWAYS, Span, merged

Reason = Literal["erased", "purged", "expired"]

SAMPLE = np.dtype([("minute", "<i4"), ("digits", "u1")])
SAMPLES = 32
FEWEST_ALIKE = 4


def bury(
    connection: sqlite3.Connection,
    source: str,
    spans: Iterable[Span],
    reason: Reason,
    fingerprint: bytes | None = None,
) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO tombstones VALUES (?, ?, ?, ?, ?, 0)",
        [(source, span.start_s, span.end_s, reason, fingerprint) for span in spans],
    )


def buried(connection: sqlite3.Connection, source: str, during: Span = ALWAYS) -> list[Span]:
    """In order, and apart."""
    rows = connection.execute(
        "SELECT start_s, end_s FROM tombstones WHERE source = ? AND start_s <= ? AND end_s > ?",
        (source, during.end_s, during.start_s),
    )
    return merged(Span(*row) for row in rows)


def inherit(connection: sqlite3.Connection, source: str, fixes: Fixes) -> None:
    """Give a new track the tombstones of the same one in another file, such as a longer export."""
    rows = connection.execute(
        """SELECT start_s, end_s, reason, fingerprint FROM tombstones
           WHERE fingerprint NOT NULL AND start_s <= ? AND end_s > ?""",
        (fixes.time_s.max(), fixes.time_s.min()),
    ).fetchall()
    ours = _samples(fixes)
    for start_s, end_s, reason, theirs in rows:
        if _alike(ours, np.frombuffer(theirs, SAMPLE)):
            bury(connection, source, [Span(start_s, end_s)], reason)


def fingerprint(fixes: Fixes) -> bytes:
    """Tells this track from any other, whatever its file is called, without saying where it was."""
    samples = _samples(fixes)
    return samples[:: len(samples) // SAMPLES + 1].tobytes()


def _samples(fixes: Fixes) -> np.ndarray:
    """Of each minute's first fix, only where it lies within a grid of about 18 m that covers the globe."""
    fixes = fixes.take(np.argsort(fixes.time_s, kind="stable"))
    minutes, first = np.unique(fixes.time_s // 60, return_index=True)
    north, east = (np.round(degrees[first] * 1e5) % 16 for degrees in (fixes.lat_deg, fixes.lon_deg))
    samples = np.empty(len(minutes), SAMPLE)
    samples["minute"], samples["digits"] = minutes, north * 16 + east
    return samples


def _alike(ours: np.ndarray, theirs: np.ndarray) -> bool:
    _, here, there = np.intersect1d(ours["minute"], theirs["minute"], return_indices=True)
    digits = ours["digits"][here]
    same = digits == theirs["digits"][there]
    # Two trackers that lie still agree by chance once in 256, and then all the time.
    return bool(len(set(digits[same])) >= FEWEST_ALIKE and same.mean() > 0.6)
