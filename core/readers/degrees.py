"""Latitudes and longitudes as people and maps write them."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import polars as pl

from touchline.core.arrays import Floats
from touchline.core.readers.sheets.cells import each_distinct, numbers

_PLAIN_MARKS = str.maketrans("º˚′’‘´″”“−–", "°°''''\"\"\"--")  # noqa: RUF001
_NUMBER = r"\d{1,3}(?:\.\d+)?(?![\d.])"
_SIZE = (
    rf"(?P<sign>[-+]?)(?P<d>{_NUMBER})(?: ?°(?: ?(?P<m>{_NUMBER}) ?'(?: ?(?P<s>{_NUMBER}) ?(?:\"|''))?)?)?"
)
_LETTER_BEFORE = re.compile(rf"(?<![A-Z])(?P<letter>[NSEWO]) ?{_SIZE}")
_LETTER_AFTER = re.compile(rf"(?<![\w.]){_SIZE}(?: ?(?P<letter>[NSEWO])(?![A-Z]))?")
_BARE_PARTS = re.compile(
    r"(?<![\d.])(\d{1,3})(?:° ?| )(\d\d?)(?:(?:' ?| )(\d\d?(?:\.\d+)?)|(\.\d+))(?= ?(?:[NSEW,;]|$))"
)


@dataclass(frozen=True)
class Angle:
    degrees: float
    axis: str | None
    """`lat` or `lon`, if a compass letter says which."""


def find_angles(text: str) -> list[Angle]:
    """Each angle in a line, in decimal degrees or with minutes and seconds. Decimals follow a point."""
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS)).upper().strip()
    if re.search(r"(?<![A-Z])[NSEW](?![A-Z])", text):
        text = _BARE_PARTS.sub(lambda part: f"{part[1]}°{part[2]}{part[4] or ''}'{part[3] or 0}\"", text)
    before, after = (list(pattern.finditer(text)) for pattern in (_LETTER_BEFORE, _LETTER_AFTER))
    lettered = sum(bool(found["letter"]) for found in after)
    angles = before if len(before) > lettered else after
    # A bare whole number counts something; it is no position.
    return [_angle(found) for found in angles if "." in found[0] or "°" in found[0]]


def _angle(found: re.Match[str]) -> Angle:
    minutes, seconds = float(found["m"] or 0), float(found["s"] or 0)
    size = float(found["d"]) + minutes / 60 + seconds / 3600
    letter = found["letter"]
    # O is west in Spanish, French and Italian but east in German and Dutch.
    if minutes >= 60 or seconds > 60 or letter == "O":
        size = np.nan
    axis = None if not letter else "lat" if letter in "NS" else "lon"
    return Angle(-size if found["sign"] == "-" or letter in ("S", "W") else size, axis)


def degrees(column: pl.Series) -> Floats:
    """A column of angles; NaN for any other cell."""
    values = numbers(column)
    odd = np.flatnonzero(np.isnan(values))
    marked = (
        column.gather(odd).str.contains(r"^[NSEW]? ?\S?\d.*(?:[°º]|[NSEW]$)|^[NSEW] ?\d").fill_null(False)
    )
    odd = odd[marked.to_numpy()]
    values[odd] = each_distinct(column.gather(odd), _only_angle)
    return values


def _only_angle(cell: str) -> float:
    angles = find_angles(cell[:60].replace(",", "."))
    return angles[0].degrees if len(angles) == 1 else np.nan
