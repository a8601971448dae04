"""Refuse a small workbook that would fill the memory, before the workbook library opens it.

That library lays each sheet out as a full grid and copies a shared text into every cell that uses it,
so the unpacked size alone does not bound what it takes.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets.table import check_cells

MAX_UNPACKED_BYTES = 500_000_000
MAX_PACKING = 100
"""Real sheets pack to between a fifth and a thirtieth of their size."""
MAX_WORKBOOK_CELLS = 15_000_000
BLOCK_BYTES = 4_000_000

DAMAGED = "the workbook is damaged or cut short. Save it again as XLSX or CSV."
_TOO_LARGE = "the workbook unpacks to far more than its size, or to over 500 MB. Save the sheet as CSV."

_CELL = rb"<(?:\w+:)?c"
_FILLED_CELL = re.compile(
    _CELL + rb"""\s(?:[^<>]*?\s)??r\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})[^<>]*+(?<!/)>"""
)
_UNPLACED_CELL = re.compile(_CELL + rb"(?=[\s>/])(?![^<>]*?\sr\s*=)")
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr\s*=\s*["'](\d{1,12}))?""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_SHARED_USE = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*+>\s*<(?:\w+:)?v>\s*(\d{1,12})""")


def check_workbook(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, len(data))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise UnreadableFile(DAMAGED) from error


def _check_archive(archive: zipfile.ZipFile, packed_bytes: int) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise UnreadableFile(
            "it is a ZIP archive, not an XLSX workbook. Unpack it, or save it as XLSX or CSV."
        )
    allowed_bytes = min(MAX_UNPACKED_BYTES, max(packed_bytes * MAX_PACKING, BLOCK_BYTES))
    if sum(member.file_size for member in archive.infolist()) > allowed_bytes:
        raise UnreadableFile(_TOO_LARGE)
    shared = b"".join(archive.read(name) for name in archive.namelist() if "sharedstrings" in name.lower())
    lengths = [len(text) for text in _SHARED_TEXT.split(shared)[1:]]
    cells = text_bytes = 0
    for member in archive.infolist():
        extent = _Extent()
        for block in _blocks(archive.open(member)):
            if b"<!ENTITY" in block:
                raise UnreadableFile(
                    "the workbook defines XML entities, as no spreadsheet does. Export it again."
                )
            extent.cover(block)
            check_cells(cells + extent.rows * extent.columns, MAX_WORKBOOK_CELLS)
            text_bytes += sum(lengths[at] for at in map(int, _SHARED_USE.findall(block)) if at < len(lengths))
            if text_bytes > MAX_UNPACKED_BYTES:
                raise UnreadableFile(_TOO_LARGE)
        cells += extent.rows * extent.columns


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """Pieces that end where a row does, if there are rows."""
    rest = b""
    while block := stream.read(BLOCK_BYTES):
        whole, end, rest = (rest + block).rpartition(b"row>")
        if not end:
            whole, rest = rest, b""
        yield whole + end
    yield rest


@dataclass
class _Extent:
    """How far down and across a sheet's filled cells reach, at most."""

    rows: int = 0
    columns: int = 0

    def cover(self, block: bytes) -> None:
        if places := _FILLED_CELL.findall(block):
            self.rows = max(self.rows, *map(int, {row for _, row in places}))
            self.columns = max(self.columns, *map(_column_number, {letters for letters, _ in places}))
        if _UNPLACED_CELL.search(block):  # Such cells and rows follow on from the one before.
            parts = _ROW.split(block)
            for number in parts[1::2]:
                self.rows = max(self.rows, int(number)) if number else self.rows + 1
            self.columns = max(self.columns, *(len(_UNPLACED_CELL.findall(row)) for row in parts[::2]))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) or 1
