"""Tables as CSV and XLSX, in which text never becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from touchline.core.formulas import guarded
from touchline.core.saving import NotSaved, save

Cell = str | float | int | bool | None
"""None and NaN are empty."""

_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\']")
LONGEST_SHEET_NAME = 31


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def write_table(path: Path, *tables: Table) -> None:
    """A workbook has a sheet for each table. A CSV file holds only the first."""
    match path.suffix.lower():
        case ".csv":
            save(path, csv_bytes(tables[0]))
        case ".xlsx":
            save(path, xlsx_bytes(*tables))
        case _:
            raise NotSaved(f"{path} was not written. End its name in .csv or .xlsx.")


def csv_bytes(table: Table) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    rows = (table.headers, *table.rows)
    csv.writer(text).writerows(
        [guarded(cell) if isinstance(cell, str) else _known(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(*tables: Table) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for table in tables:
            name = _NOT_IN_SHEET_NAMES.sub(" ", table.title)[:LONGEST_SHEET_NAME].strip()
            taken = {sheet.name.casefold() for sheet in book.worksheets()}
            sheet = book.add_worksheet(None if name.casefold() in taken else name)
            # Left to itself, XlsxWriter makes formulas and links of some text.
            sheet.add_write_handler(str, type(sheet).write_string)
            sheet.write_row(0, 0, table.headers, bold)
            for number, row in enumerate(table.rows, start=1):
                sheet.write_row(number, 0, [_known(cell) for cell in row])
            sheet.freeze_panes(1, 0)
            sheet.autofit(300)
    return content.getvalue()


def _known(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
