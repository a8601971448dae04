"""CSV with any usual separator."""

import csv
import io
import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

import polars as pl

from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets.table import TOP_ROWS, HeaderTest, Table, check_cells, find_heading
from touchline.core.readers.text import as_utf8

SEPARATORS = ",;\t|"
TOP_BYTES = 131_000
"""Within what the `csv` module takes as one field."""
MAX_ROWS = 10_000_000


def read(data: bytes, is_header: HeaderTest) -> list[Table]:
    data = as_utf8(data)
    if re.search(rb"\r(?!\n)", data):
        data = re.sub(rb"\r+\n?", b"\n", data)
    lines = list(islice(io.BytesIO(data[:TOP_BYTES]), TOP_ROWS))
    tables = []
    for separator in SEPARATORS:
        top = [_cells(line, separator) for line in lines]
        if heading := find_heading(top, is_header):
            columns = partial(_columns, data, heading.rows, separator, len(heading.names))
            tables.append(Table("csv", "", heading, columns))
    return sorted(tables, key=lambda table: -len(table.heading.names))[:1]


def _cells(line: bytes, separator: str) -> list[str]:
    text = line.decode(errors="replace").rstrip("\r\n")
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _columns(data: bytes, skip: int, separator: str, width: int, places: Sequence[int]) -> list[pl.Series]:
    lines = data.count(b"\n") + (not data.endswith(b"\n")) - skip
    if lines > MAX_ROWS:
        raise UnreadableFile(f"the table has over {MAX_ROWS:,} rows. Split it by player or by day.")
    check_cells(lines * len(places))
    parse = partial(_parse, skip=skip, separator=separator, width=width, places=places)
    frame = None if re.search(rb' "', data) else parse(data)
    if frame is None or len(frame) != lines:
        frame = parse(_with_sound_quotes(data, separator))
    if frame is None:
        raise UnreadableFile("its quotation marks do not pair up. Export it again.")
    return [frame[str(place)] for place in places]


def _parse(data: bytes, skip: int, separator: str, width: int, places: Sequence[int]) -> pl.DataFrame | None:
    cells = pl.col([str(place) for place in set(places)]).str.strip_chars()
    try:
        rows = pl.scan_csv(
            data,
            has_header=False,
            skip_lines=skip,
            separator=separator,
            schema={str(place): pl.String for place in range(width)},
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
            raise_if_empty=False,
            low_memory=True,
        )
        return rows.select(pl.when(cells != "").then(cells)).collect(engine="streaming")
    except pl.exceptions.ComputeError:
        return None


def _with_sound_quotes(data: bytes, separator: str) -> bytes:
    """Keep the quotes round whole cells of a few lines. A stray one would swallow the rows after it."""
    edge = re.escape(separator).encode()
    line = rb'(?:[^"\n]|"")*+'
    cell = rb'(?<![^%b\n]) *+("%b(?:\n%b){0,5}") *(?![^%b\r\n])' % (edge, line, line, edge)
    return re.sub(cell + rb'|"', lambda found: found[1] or "”".encode(), data)
