"""XLSX workbooks."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from itertools import islice

import polars as pl
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets.table import TOP_ROWS, HeaderTest, Table, find_heading
from touchline.core.readers.sheets.workbook_limits import DAMAGED, check_workbook

BLOCK_ROWS = 20_000


def read(data: bytes, is_header: HeaderTest) -> list[Table]:
    check_workbook(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise UnreadableFile(DAMAGED) from error
    tables = []
    for sheet in (sheet for sheet in sheets if sheet.height):
        top = [[_as_text(cell) for cell in row] for row in islice(sheet.iter_rows(), TOP_ROWS)]
        if heading := find_heading(top, is_header):
            tables.append(Table("xlsx", sheet.name, heading, partial(_columns, sheet, heading.rows)))
    return tables


def _columns(sheet: CalamineSheet, skip: int, places: Sequence[int]) -> list[pl.Series]:
    columns = [pl.Series(dtype=pl.String) for _ in places]
    rows = islice(sheet.iter_rows(), skip, None)
    while block := list(islice(rows, BLOCK_ROWS)):
        for column, place in zip(columns, places, strict=True):
            column.append(pl.Series([_as_text(row[place]) or None for row in block], dtype=pl.String))
    return columns


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, date) and not isinstance(cell, datetime):
        return f"{cell} 00:00:00"  # A workbook cannot tell a date from its midnight.
    return str(cell).strip()
