"""Parquet, in which research data sets are published."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets.table import HeaderTest, Table, check_cells, find_heading

_FAULTS = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError)
_DAMAGED = "the Parquet file is damaged or cut short. Copy it again."


def read(data: bytes, is_header: HeaderTest) -> list[Table]:
    try:
        frame = pl.scan_parquet(data)
        heading = find_heading([frame.collect_schema().names()], is_header)
    except _FAULTS as error:
        raise UnreadableFile(_DAMAGED) from error
    return [Table("parquet", "", heading, partial(_columns, frame))] if heading else []


def _columns(frame: pl.LazyFrame, places: Sequence[int]) -> list[pl.Series]:
    try:
        check_cells(frame.select(pl.len()).collect().item() * len(places))
        chosen = frame.select(pl.nth(place).alias(str(order)) for order, place in enumerate(places))
        return [_as_text(column) for column in chosen.collect()]
    except _FAULTS as error:
        raise UnreadableFile(_DAMAGED) from error


def _as_text(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Duration:
        column = column.dt.total_milliseconds() / 1000
    return column.dt.to_string() if column.dtype.is_temporal() else column.cast(pl.String).replace("", None)
