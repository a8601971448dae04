"""GPX and TCX.

Each point is cut out and parsed as XML by itself. Garbage or a missing end then costs only the points
that it touches, and no document type is ever read, so no entity can expand or reach outside the file.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import polars as pl

from touchline.core.clock import DAY_S
from touchline.core.fixes import Fixes
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import DAMAGED, MAX_TRACKS, NO_ZONE, Notes, Rows, sound_fixes, unique
from touchline.core.readers.sheets import numbers
from touchline.core.readers.sheets.stamps import read_stamps
from touchline.core.readers.speed import in_metres_per_second
from touchline.core.readers.text import as_utf8

MAX_POINTS = 1_000_000
MAX_POINT_CHARS = 20_000

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_PREFIX = re.compile(r"(?<=[<\s/])[A-Za-z_][\w.-]{0,40}:(?=[A-Za-z_])")
_TCX_NAMES = {"latitudedegrees": "lat", "longitudedegrees": "lon"}
_FIELDS = ("time", "lat", "lon", "speed", "course", "sat", "hdop", "fix")


def read(data: bytes, name: str) -> Reading:
    """All of a file's tracks, laps and segments are one wearer's, unless they overlap in time."""
    text, notes = document(data), Notes()
    is_tcx = "<TrainingCenterDatabase" in text
    tag = "Trackpoint" if is_tcx else "trkpt"
    if f"<{tag}" not in text:
        raise UnreadableFile(
            "it holds no recorded track. Export the activity itself, not a route or waypoints."
        )
    parts = [part for part in re.split(r"<trk[\s>]", text) if f"<{tag}" in part]
    if len(parts) > MAX_TRACKS:
        raise UnreadableFile(f"it has over {MAX_TRACKS} tracks. Export one session at a time.")
    found = [points(part, tag, notes) for part in parts]
    rows = _rows(pl.concat(found), name, notes)
    if len(rows.fixes) and np.isnan(rows.fixes.time_s).all():
        raise UnreadableFile(
            "its points have no times. Export the recorded activity, not a route or a course."
        )
    stops = np.cumsum([len(frame) for frame in found])
    spans = [slice(stop - len(frame), stop) for frame, stop in zip(found, stops, strict=True)]
    names = unique([_title(part) or name for part in parts])
    owners = dict(zip(names, spans, strict=True)) if _overlap(rows, spans) else {name: slice(None)}
    tracks = [
        sound_fixes(Rows(replace(rows.fixes.take(span), name=owner), rows.day[span]), notes)
        for owner, span in owners.items()
    ]
    tracks = [in_metres_per_second(track, "speed (m/s)", notes) for track in tracks]
    return notes.reading("tcx" if is_tcx else "gpx", tracks)


def document(data: bytes) -> str:
    """The text without comments, and without the prefixes that only the root element declares."""
    text = as_utf8(data).decode()
    if "<!ENTITY" in text:
        raise UnreadableFile("it defines XML entities, as no GPS device does. Export it again.")
    if text.count("trkpt") + text.count("Trackpoint") > 2 * MAX_POINTS:
        raise UnreadableFile(f"it has over {MAX_POINTS:,} points. Export one session at a time.")
    return _PREFIX.sub("", _COMMENT.sub("", text))


def points(text: str, tag: str, notes: Notes) -> pl.DataFrame:
    """The attributes and inner elements of each sound point, as columns of text."""
    rows = []
    for element in _elements(text, tag, notes):
        fields = {
            _TCX_NAMES.get(key := inner.tag.rpartition("}")[2].lower(), key): inner.text
            for inner in element.iter()
        }
        rows.append(tuple(map((fields | element.attrib).get, _FIELDS)))
    frame = pl.DataFrame(rows, schema=dict.fromkeys(_FIELDS, pl.String), orient="row")
    return frame.select(pl.all().str.strip_chars())


def _elements(text: str, tag: str, notes: Notes) -> Iterator[ElementTree.Element]:
    for piece in re.split(rf"<{tag}(?=[\s>/])", text)[1:]:
        inner, end, _ = piece[:MAX_POINT_CHARS].partition(f"</{tag}>")
        try:
            yield ElementTree.fromstring(
                f"<{tag}{inner}{end}" if end else f"<{tag}{inner.partition('>')[0]}>"
            )
        except ElementTree.ParseError:
            notes.drop(DAMAGED, 1)


def _rows(frame: pl.DataFrame, name: str, notes: Notes) -> Rows:
    stamps = read_stamps(frame["time"], hint=name)
    if not stamps.zoned:
        notes.say(NO_ZONE)
    fixes = Fixes.of(
        name,
        stamps.clock_s,
        np.where(frame["fix"].eq_missing("none"), np.nan, numbers(frame["lat"])),
        numbers(frame["lon"]),
        speed_ms=numbers(frame["speed"]),
        course_deg=numbers(frame["course"]),
        satellites=numbers(frame["sat"]),
        hdop=numbers(frame["hdop"]),
    )
    return Rows.on(stamps.day, fixes)


def _overlap(rows: Rows, spans: Sequence[slice]) -> bool:
    time_s = rows.day * DAY_S + rows.fixes.time_s
    timed = [own for span in spans if len(own := time_s[span][np.isfinite(time_s[span])])]
    ends = sorted((own.min(), own.max()) for own in timed)
    return any(
        start < min(stop, next_stop) - (next_stop - start) / 2
        for (_, stop), (start, next_stop) in pairwise(ends)
    )


def _title(track: str) -> str:
    found = re.search(r"<name>(?:<!\[CDATA\[)?([^<\]]*)", track.partition("<trkpt")[0])
    return html.unescape(found[1]).strip() if found else ""
