"""The rows of a sheet that hold players, and their cells as checked values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from touchline.core.arrays import Bools, Floats
from touchline.core.players.positions.attributes import SKILLS
from touchline.core.players.positions.columns import NAME, SURNAME, UNITS, columns_of, is_header
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets import Table, numbers, tidy
from touchline.core.readers.sheets.cells import quote

MAX_ROWS = 200_000
_BLANKS = ("-", "--", "\u2013", "\u2014", "?", "n/a", "#n/a", "na", "nan", "null", "none", "unknown")
_SUMMARIES = ("total", "totals", "grand total", "sum", "average", "averages", "mean")
_NO_MARKS = (*_BLANKS, *UNITS, "km/h", "m/s", "m/min")
_REMARK = r":|^.{40}|^\P{L}*$"
"""What stands in the name's column of a footnote."""
_OWN_UNITS = {"height_cm": r"(?i) *c?m$", "weight_kg": r"(?i) *kg$", "gk_reflexes": r"\b[+-]\d$"}
"""What may follow a number and leave its meaning as it is. The FIFA files' `gk` holds the like of 19+3."""
_OUT_OF = r" *(/ *[0-9]{1,3}|%)$"
_FEET_AND_INCHES = r"(?i)^(\d) *(?:['\u2019\u2032]|ft) *(\d\d?)? *(?:[\"\u201d\u2033]|''|in)?$"


class Cells:
    """Columns are asked for by their meaning."""

    def __init__(self, table: Table) -> None:
        self.columns = columns_of(table.heading.names)
        if not is_header(table.heading.names):
            raise UnreadableFile(
                f"row {table.heading.rows} reads as a part of the header. Empty or remove it."
            )
        first, *raw = table.columns([0, *(column.place for column in self.columns.values())])
        if len(first) > MAX_ROWS:
            raise UnreadableFile(f"the table has over {MAX_ROWS:,} rows. Split it.")
        text = dict(zip(self.columns, raw, strict=True))
        kept = np.flatnonzero(_holds_a_player(text, self.columns[NAME].title) & ~_is_among(first, _SUMMARIES))
        if not len(kept):
            raise UnreadableFile("there are no players under the header. Add a row for each.")
        self.rows = kept + table.first_row
        self.text = {meaning: column.gather(kept) for meaning, column in text.items()}
        for meaning in self.columns.keys() & SKILLS:
            self._take_scale(meaning)

    def _take_scale(self, meaning: str) -> None:
        """Marks that all end alike, as 4/5 or 80% do, give their column's scale."""
        text, column = self.text[meaning], self.columns[meaning]
        tops = text.str.extract(_OUT_OF).drop_nulls().str.strip_chars("/ ").replace("%", "100").unique()
        if len(tops) == 1 and column.scale in (None, int(tops[0])):
            self.columns[meaning] = replace(column, scale=int(tops[0]))
            self.text[meaning] = text.str.replace(_OUT_OF, "")

    def names(self) -> list[str]:
        parts = [tidy(self.text[meaning]) for meaning in (NAME, SURNAME) if meaning in self.text]
        return [
            " ".join(filter(None, name)) or f"Row {row}" for row, *name in zip(self.rows, *parts, strict=True)
        ]

    def numbers(self, meaning: str) -> Floats:
        text = self.text[meaning]
        return numbers(text.str.replace(_OWN_UNITS[meaning], "") if meaning in _OWN_UNITS else text)

    def imperial(self, meaning: str) -> Floats:
        """Inches where a height is written as 5'2", and pounds where a weight says so. Otherwise NaN."""
        text = self.text[meaning]
        if meaning == "weight_kg":
            return numbers(text.str.extract(r"(?i)^([\d.]+) *lbs?$"))
        feet, inches = (numbers(text.str.extract(_FEET_AND_INCHES, group)) for group in (1, 2))
        return 12 * feet + np.nan_to_num(inches)

    def within(self, meaning: str, values: Floats, low: float, high: float, advice: str = "") -> Floats:
        fits = (values >= low) & (values <= high)
        self._check(meaning, fits, advice or f"It must be a number from {low:g} to {high:g}.")
        return values

    def chosen(self, meaning: str, text: pl.Series, choices: Mapping[str, float], advice: str) -> Floats:
        word = (
            text.str.normalize("NFKC")
            .str.to_lowercase()
            .str.replace(r"[ -]foot(ed)?", "")
            .str.strip_chars(" .")
        )
        self._check(meaning, word.is_in(list(choices)).fill_null(False).to_numpy(), advice)
        return word.replace_strict(choices, default=np.nan, return_dtype=pl.Float64).to_numpy()

    def _check(self, meaning: str, fits: Bools, advice: str) -> None:
        odd = np.flatnonzero(~fits)
        blank = self.text[meaning].gather(odd).str.to_lowercase().is_in(_BLANKS).fill_null(True).to_numpy()
        if len(wrong := odd[~blank]):
            at = int(wrong[0])
            raise UnreadableFile(
                f"row {self.rows[at]} ({self.names()[at][:40]}), column {self.columns[meaning].title[:60]!r} "
                f"has {quote([self.text[meaning][at]])}. {advice}"
            )


def _holds_a_player(text: Mapping[str, pl.Series], name_title: str) -> Bools:
    """Not an empty row, a footnote, a total, a row of units or the header again."""
    name = tidy(text[NAME]).str.to_lowercase()
    others = [column for meaning, column in text.items() if meaning != NAME]
    marked = np.any(
        [column.is_not_null().to_numpy() & ~_is_among(column, _NO_MARKS) for column in others], axis=0
    )
    named = ~name.str.contains(_REMARK).fill_null(True).to_numpy()
    return np.asarray((marked | named) & ~_is_among(name, [*_SUMMARIES, name_title.lower()]))


def _is_among(column: pl.Series, texts: Sequence[str]) -> Bools:
    return column.str.to_lowercase().is_in(texts).fill_null(False).to_numpy()
