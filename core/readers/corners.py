"""The four corners of a pitch, from a file or from typed or pasted text."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl

from touchline.core.arrays import Floats
from touchline.core.fixes import Fixes
from touchline.core.readers import markup
from touchline.core.readers.degrees import Angle, degrees, find_angles
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.rows import Notes, distance_m
from touchline.core.readers.sheets import Table, numbers, read_tables
from touchline.core.readers.sheets.cells import quote
from touchline.core.readers.tables.meanings import names_a_position, recognise
from touchline.core.readers.tables.tracks import position
from touchline.core.readers.text import as_utf8

MAX_TEXT_CHARS = 20_000
MIN_SIDE_M = 5
MAX_DIAGONAL_M = 250
_OTHER_AXIS: dict[str | None, str] = {"lat": "lon", "lon": "lat"}
_ADVICE = "Give four lines like 43.35496, -5.92319 (latitude, longitude)."


_SPREADSHEET_NUMBER = re.compile(r"\(\d{1,3}\.\d+\)|\d{1,3}\.\d+-(?![\d])|-?\d\.\d+[eE][-+]\d+")
_LONGITUDE_FIRST = re.compile(
    r'"coordinates"|<coordinates>|\bpolygon *\('
    r"|^[^\w\n]*+(x\W{1,9}y\b|[^.\n]{0,40}?\bl(on|ng)[^.\n]{1,40}?\blat)",
    re.I | re.M,
)
"""GeoJSON, KML, WKT, or a heading that says so."""


def corners_in(data: bytes) -> Floats:
    is_workbook = data.startswith(b"PK\x03\x04")
    text = "" if is_workbook else as_utf8(data).decode()
    if re.search(r"<(\w+:)?gpx\b", text):
        return _checked(_from_gpx(data))
    if tables := read_tables(data, _names_one_position):
        return _checked(_from_table(tables[0]))
    if is_workbook:
        raise UnreadableFile("no sheet has columns named latitude and longitude. Add that header row.")
    return _checked(_from_text(text))


def _names_one_position(cells: Sequence[str]) -> bool:
    return names_a_position(cells) and sum(column.meaning == "lat" for column in recognise(cells)) == 1


def _from_table(table: Table) -> Floats:
    columns = {column.meaning: column for column in reversed(recognise(table.heading.names))}
    cells = dict(zip(columns, table.columns([column.place for column in columns.values()]), strict=True))
    points = np.column_stack(
        [
            position(columns[axis], cells[axis], cells.get(side))
            for axis, side in (("lat", "north"), ("lon", "east"))
        ]
    )
    whole = np.isfinite(points).all(axis=1)
    if whole.sum() < 4:
        for row in np.flatnonzero(~whole).tolist():
            if np.isfinite(points[row]).any():
                axis = "lat" if np.isnan(points[row, 0]) else "lon"
                value = quote([cells[axis][row]])
                raise UnreadableFile(
                    f"row {table.first_row + row} has {value} as its {columns[axis].title}. {_ADVICE}"
                )
    return points[whole]


def _from_gpx(data: bytes) -> Floats:
    text = markup.document(data)
    tag = next((tag for tag in ("wpt", "rtept") if f"<{tag}" in text), "trkpt")
    points = markup.points(text, tag, Notes())
    return np.column_stack([degrees(points["lat"]), degrees(points["lon"])])


def _from_text(text: str) -> Floats:
    """Latitude comes first, as maps copy it, unless compass letters or the text say otherwise."""
    if len(text) > MAX_TEXT_CHARS:
        raise UnreadableFile(f"there is far more text than four corners take. {_ADVICE}")
    first_axis = "lon" if _LONGITUDE_FIRST.search(text) else "lat"
    text = "\n".join(re.findall(r"<coordinates>([^<]*)", text)) or text
    angles = [angle for line in text.splitlines() for angle in _line_angles(line)]
    if len(angles) % 2:
        raise UnreadableFile(f"{len(angles)} coordinates do not make pairs. {_ADVICE}")
    pairs = [
        (second, first)
        if (first.axis or _OTHER_AXIS.get(second.axis, first_axis)) == "lon"
        else (first, second)
        for first, second in zip(angles[::2], angles[1::2], strict=True)
    ]
    if any(lat.axis == "lon" or lon.axis == "lat" for lat, lon in pairs):
        raise UnreadableFile(f"a corner has two latitudes or two longitudes. {_ADVICE}")
    return np.array([(lat.degrees, lon.degrees) for lat, lon in pairs]).reshape(-1, 2)


def _line_angles(line: str) -> list[Angle]:
    line = re.sub(r"(?<![\d.])(\d{1,3}),(\d+)(?![\d.])", r"\1.\2", line)
    line = _SPREADSHEET_NUMBER.sub(lambda found: f"{numbers(pl.Series([found[0]]))[0]:.9f}", line)
    line = re.sub(r"(?i)(?<![\d.])\b(lat|lon|lng)[a-z]*\W{0,2}?[:=]? *(-?\d+\.\d+)(?![\d°])", _lettered, line)
    return find_angles(line)


def _lettered(found: re.Match[str]) -> str:
    return f"{found[2]}{'N' if found[1].lower() == 'lat' else 'E'} "


def _checked(points: Floats) -> Floats:
    if len(points) == 5 and (points[0] == points[-1]).all():
        points = points[:4]
    if len(points) != 4:
        raise UnreadableFile(f"a pitch has four corners, but {len(points):,} were found. {_ADVICE}")
    if not (np.abs(points) <= (90, 180)).all():
        raise UnreadableFile(
            f"a corner is not a valid latitude (to 90, N or S) and longitude (to 180, E or W). {_ADVICE}"
        )
    fixes = Fixes.of("", np.zeros(4), *points.T)
    one, other = np.array(list(combinations(range(4), 2))).T
    apart_m = distance_m(fixes.take(one), fixes.take(other))
    for pair, wrong in (
        (apart_m.argmin(), apart_m.min() < MIN_SIDE_M),
        (apart_m.argmax(), apart_m.max() > MAX_DIAGONAL_M),
    ):
        if wrong:
            raise UnreadableFile(
                f"corners {one[pair] + 1} and {other[pair] + 1} are {apart_m[pair]:,.0f} m apart, "
                "which fits no pitch. Check their digits and signs."
            )
    return points
