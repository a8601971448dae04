"""Cells of text -> names and numbers."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from touchline.core.arrays import Floats, Ints

_RESPELLINGS = (
    (r"[−–‒]", "-"),  # noqa: RUF001
    (r"(\d)[ '](\d{3})", "${1}${2}"),
    (r"^\((.*)\)$", "-${1}"),
    (r"^(.*\d)-$", "-${1}"),
    (r"^(-?\d{1,3}),(\d{3}\.\d*)$", "${1}${2}"),
    (r"^(-?\d{1,3})\.(\d{3},\d*)$", "${1}${2}"),
    (",", "."),
)


def words(name: str) -> list[str]:
    """A column's name in plain lower-case words: `playerName`, `Player_name` and `PLAYER NAME` agree."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold())


def tidy(column: pl.Series) -> pl.Series:
    """Text with accents composed, single spaces, and no control characters or colour codes."""
    text = column.str.normalize("NFC").str.replace_all(r"\x1b\[[\d;]*m", "")
    return text.str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars().replace("", None)


def numbers(column: pl.Series) -> Floats:
    """NaN for what is no finite number. A lone comma is a decimal comma."""
    values = column.cast(pl.Float64, strict=False)
    if (odd := (values.is_null() & column.is_not_null()).arg_true()).len():
        text = column.gather(odd)
        values = values.scatter(odd, text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False))
        odd = odd.filter(values.gather(odd).is_null())
        text = column.gather(odd).str.normalize("NFKC")
        for pattern, replacement in _RESPELLINGS:
            text = text.str.replace_all(pattern, replacement)
        values = values.scatter(odd, text.cast(pl.Float64, strict=False))
    found = values.to_numpy(writable=True)
    found[np.isinf(found)] = np.nan
    return found


def distinct(column: pl.Series) -> tuple[list[str], Ints]:
    """The different texts in order of first use, with "" for an empty cell, and which one each row has."""
    filled = column.fill_null("")
    texts = filled.unique(maintain_order=True)
    return texts.to_list(), filled.cast(pl.Enum(texts)).to_physical().cast(pl.Int64).to_numpy()


def each_distinct(column: pl.Series, read: Callable[[str], float]) -> Floats:
    """Apply a slow reader once to each different text."""
    texts, which = distinct(column)
    return np.array([read(text) for text in texts], dtype=np.float64)[which]


def quote(cells: Sequence[str] | pl.Series) -> str:
    """The first filled cell, cut short for a message."""
    return repr(next((cell for cell in cells if cell), "")[:40])
