"""A table found in a file, and how its header is told from the rows around it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import polars as pl

from touchline.core.readers.reading import UnreadableFile

TOP_ROWS = 100
MAX_COLUMNS = 1000
MAX_CELLS = 50_000_000

HeaderTest = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class Heading:
    above: tuple[tuple[str, ...], ...]
    """Titles, export details and group names."""
    names: tuple[str, ...]
    """Each with its unit, if a row of units follows the header."""
    rows: int
    """How many rows come before the data."""


@dataclass(frozen=True)
class Table:
    format: str
    sheet: str
    heading: Heading
    columns: Callable[[Sequence[int]], list[pl.Series]]
    """The cells of the columns at these places, as text; null where empty. Ask for all at once."""

    @property
    def first_row(self) -> int:
        """The number that a spreadsheet shows beside the first data row."""
        return self.heading.rows + 1


def find_heading(top: Sequence[Sequence[str]], is_header: HeaderTest) -> Heading | None:
    rows = [tuple(cell.strip() for cell in row[:MAX_COLUMNS]) for row in top]
    at = next((index for index, row in enumerate(rows) if is_header(row)), None)
    if at is None:
        return None
    if len(top[at]) > MAX_COLUMNS and any(top[at][MAX_COLUMNS:]):
        raise UnreadableFile(f"the table has over {MAX_COLUMNS:,} columns. Export only those needed.")
    below = rows[at + 1] if at + 1 < len(rows) else ()
    if not _continues_header(rows[at], below):
        return Heading(tuple(rows[:at]), rows[at], at + 1)
    names = tuple(" ".join(parts).strip() for parts in zip_longest(rows[at], below, fillvalue=""))
    return Heading(tuple(rows[:at]), names, at + 2)


def check_cells(count: int, limit: int = MAX_CELLS) -> None:
    if count > limit:
        raise UnreadableFile(f"the table has over {limit:,} cells. Split it by player or by day.")


_UNIT = re.compile(
    r"[(\[].*[)\]]|(?!n/a)\w{1,3}/\w{1,2}|°|%|deg(rees)?|kph|mph|knots|[ck]?m|kg|m?s|hh:mm.*|utc", re.I
)


def _continues_header(header: Sequence[str], row: Sequence[str]) -> bool:
    """A row of units, or one that names only the columns that the header left blank."""
    filled = [(name, cell) for name, cell in zip_longest(header, row, fillvalue="") if cell]
    if not filled or any(re.match(r"[-+]?\d", cell) for _, cell in filled):
        return False
    units = sum(not name or _UNIT.fullmatch(cell) is not None for name, cell in filled)
    return units * 2 > len(filled) or units >= 2
