"""When each row was recorded, from a table's time columns and the details above its header."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from touchline.core.arrays import Floats
from touchline.core.clock import DAY_S
from touchline.core.readers.dates import believable
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.rows import NO_ZONE, Notes
from touchline.core.readers.sheets import words
from touchline.core.readers.sheets.cells import quote
from touchline.core.readers.sheets.stamps import Stamps, read_stamps

SAMPLE_ROWS = 2000
STRETCH_ROWS = 400
ZONE_STEP_S = 900
NO_SECONDS = (
    "its times have no seconds; spreadsheets drop them when they save a CSV. "
    "Use the tracker's own export, or save it as XLSX."
)
_WHOLE_MINUTE = r"^[^:]*:\d\d(?:[^:.,\d][^:]*)?$"
_STOPWATCH_WORDS = {"elapsed", "cumulative", "duration", "relative"}


def details(above: Sequence[Sequence[str]]) -> dict[str, str]:
    """Lines such as `Athlete=Ana` or `Start, 12:52:35`, by their key in plain words."""
    found = {}
    for row in above:
        line = " ; ".join(cell for cell in row if cell)
        if pair := re.fullmatch(r"[#\s]*([^\W\d][^=:;]*)[=:;][\s=:;]*(.*)", line):
            found[" ".join(words(pair[1]))] = pair[2].split(" ; ")[0].strip('" ')
    return found


def row_times(columns: Mapping[str, pl.Series], about: Mapping[str, str], name: str, notes: Notes) -> Stamps:
    """Use the finest clock, and date it by itself, by another column or by the details."""
    samples = _samples(columns, name)
    clocks = {title: stamps for title, stamps in samples.items() if np.isfinite(stamps.clock_s).any()}
    if not clocks:
        raise UnreadableFile(_no_time(columns))
    start = _start(about, name) if not any(map(_is_dated, samples.values())) else None
    timed_start = start is not None and bool(np.isfinite(start.clock_s).all())
    title = max(clocks, key=lambda title: _merit(clocks[title], clocks, timed_start))
    if columns[title].head(SAMPLE_ROWS).str.contains(_WHOLE_MINUTE).all(ignore_nulls=False):
        raise UnreadableFile(NO_SECONDS)
    stamps = read_stamps(columns[title], title, name)
    if start and timed_start and (clocks[title].elapsed or 0 <= stamps.clock_s[0] < 1):
        stamps = replace(
            start, clock_s=stamps.clock_s + start.clock_s, day=np.resize(start.day, len(stamps.day))
        )
    elif clocks[title].elapsed:
        _check_stopwatch(columns[title], stamps, notes)
    if not _is_dated(stamps):
        stamps = replace(stamps, day=_days(columns, samples, stamps, start, name))
    if not stamps.zoned:
        stamps = _in_utc(stamps, clocks[title], list(clocks.values()), notes)
    return stamps


def _samples(columns: Mapping[str, pl.Series], name: str) -> dict[str, Stamps]:
    """The same stretches of each column, read. An ambiguous date matters only if there is no other."""
    samples, doubts = {}, []
    for title, column in columns.items():
        every = len(column) // SAMPLE_ROWS + 1
        sample = column.filter(np.arange(len(column)) // STRETCH_ROWS % every == 0)
        try:
            stamps = read_stamps(sample, title, name)
        except UnreadableFile:
            doubts.append(title)
            continue
        samples[title] = replace(stamps, elapsed=stamps.elapsed or bool(_STOPWATCH_WORDS & set(words(title))))
    if not any(map(_is_dated, samples.values())) or not any(map(_ticks, samples.values())):
        samples |= {title: read_stamps(columns[title], title, name) for title in doubts}
    return samples


def _is_dated(stamps: Stamps) -> bool:
    return bool(believable(stamps.day).any())


def _ticks(stamps: Stamps) -> int:
    return len(np.unique(stamps.clock_s[np.isfinite(stamps.clock_s)].round(3)))


def _merit(stamps: Stamps, clocks: Mapping[str, Stamps], timed_start: bool) -> tuple[bool, ...]:
    ticks, most = _ticks(stamps), max(map(_ticks, clocks.values()))
    runs_on = ticks > 1 or most == 1
    fine = ticks > 0.7 * most
    return runs_on, timed_start or not stamps.elapsed, fine, stamps.zoned, _is_dated(stamps), stamps.elapsed


def _start(about: Mapping[str, str], name: str) -> Stamps | None:
    """The date, the time or both that the details above the header give for the recording."""
    keys = ("date", "start date", "session date", "fecha", "time", "start time", "start", "reference time")
    texts = filter(None, (" ".join(about[key] for key in keys if key in about), *map(about.get, keys)))
    starts = [read_stamps(pl.Series([text]), hint=name) for text in texts]
    starts = [start for start in starts if _is_dated(start) or (_ticks(start) and not start.elapsed)]
    return max(starts, key=lambda start: (_is_dated(start), _ticks(start)), default=None)


def _days(
    columns: Mapping[str, pl.Series],
    samples: Mapping[str, Stamps],
    clock: Stamps,
    start: Stamps | None,
    name: str,
) -> Floats:
    if dated := [title for title, stamps in samples.items() if _is_dated(stamps)]:
        title = max(dated, key=lambda title: samples[title].zoned == clock.zoned)
        return read_stamps(columns[title], title, name).day
    if start is None:
        return clock.day
    first_s = clock.clock_s[np.isfinite(clock.clock_s)][0]
    days: Floats = start.day + (clock.clock_s < first_s - DAY_S / 2)
    return days


def _check_stopwatch(column: pl.Series, stamps: Stamps, notes: Notes) -> None:
    if column.head(SAMPLE_ROWS).str.contains(r"^\d\d:\d\d[.,]\d+$").all() and stamps.clock_s[0] > 5:
        raise UnreadableFile(
            f"times such as {quote(column)} have no hour; spreadsheets drop it when they save a CSV. "
            "Use the tracker's own export, or save it as XLSX."
        )
    notes.say("The times are those of a stopwatch, so other files may not line up with this one.")


def _in_utc(stamps: Stamps, sample: Stamps, others: Sequence[Stamps], notes: Notes) -> Stamps:
    """Take the zone from a coarser column in UTC, if there is one."""
    for other in others:
        if other.zoned and len(other.day) == len(sample.day):
            ahead_s = sample.time_s - other.time_s
            if np.isfinite(ahead_s).any() and abs(offset_s := np.nanmedian(ahead_s)) < 15 * 3600:
                return replace(stamps, clock_s=stamps.clock_s - round(offset_s / ZONE_STEP_S) * ZONE_STEP_S)
    if not sample.elapsed or _is_dated(stamps):
        notes.say(NO_ZONE)
    return stamps


def _no_time(columns: Mapping[str, pl.Series]) -> str:
    for title, column in columns.items():
        if column.null_count() < len(column):
            return f"column {title!r} holds {quote(column)}. Write times like 2026-10-17 14:02:05."
    return "the table has a header but no rows with a time. Export it again."
