"""Whose rows, or whose columns, are whose."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from touchline.core.arrays import Bools, Ints
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.rows import MAX_TRACKS, unique
from touchline.core.readers.sheets import tidy
from touchline.core.readers.tables.meanings import Column

MEANINGS = ("name", "first name", "last name", "label", "player", "device", "team")


def by_rows(cells: Mapping[str, pl.Series], usable: Bools, fallback: str) -> dict[str, Ints]:
    """The usable rows of each wearer in a table that stacks them, in order of first appearance."""
    given = {meaning: _identities(column.filter(usable)) for meaning, column in cells.items()}
    given = {meaning: column for meaning, column in given.items() if _identifies(meaning, column)}
    if given.keys() & {"name", "last name", "player"}:
        given.pop("device", None)
    if given.keys() & {"name", "last name"}:
        given.pop("label", None)
        given.pop("team", None)
    if not given:
        return {fallback: np.flatnonzero(usable)}
    frame = pl.DataFrame({**given, "row": pl.Series(usable).arg_true()})
    people = frame.group_by(*given, maintain_order=True).agg("row")
    if len(people) > MAX_TRACKS:
        raise UnreadableFile(f"it has over {MAX_TRACKS} players. Split it by team.")
    names = _names(people.drop("row").to_dicts(), fallback)
    return {name: rows.to_numpy() for name, rows in zip(names, people["row"], strict=True)}


def _identities(column: pl.Series) -> pl.Series:
    """An empty cell continues the one above, and spacing or letter case makes no new person."""
    column = column.forward_fill().backward_fill()
    texts = column.drop_nulls().unique(maintain_order=True)
    tidied = tidy(texts).fill_null("").str.replace(r"^(\d+)\.0$", "${1}").to_frame("text")
    first = tidied.select(pl.col("text").first().over(pl.col("text").str.to_lowercase()))["text"]
    return column.replace_strict(texts, first, return_dtype=pl.Enum(first.unique()))


def _identifies(meaning: str, column: pl.Series) -> bool:
    """A bare `name` or `id` may as well number the points."""
    filled = column.null_count() < len(column)
    return filled and (meaning != "label" or column.n_unique() <= max(1, len(column) // 2))


def _names(people: Sequence[Mapping[str, str]], fallback: str) -> list[str]:
    names = [_name(person, alone=len(people) == 1) or fallback for person in people]
    counts = Counter(names)
    return unique(
        [
            f"{name} ({', '.join(text for text in person.values() if text not in name)})"
            if counts[name] > 1
            else name
            for name, person in zip(names, people, strict=True)
        ]
    )


def _name(person: Mapping[str, str], alone: bool) -> str:
    in_parts = " ".join(filter(None, map(person.get, ("first name", "last name"))))
    label = person.get("label", "")
    choices = (person.get("name"), in_parts, "" if label.isdigit() else label, person.get("player"))
    return next(filter(None, choices if alone else (*choices, person.get("device"), label)), "")


def by_columns(columns: Sequence[Column], above: Sequence[Sequence[str]]) -> dict[str, tuple[Column, Column]]:
    """Each wearer's latitude and longitude in a wide table. One pair, under "", in any other."""
    lats, lons = ([column for column in columns if column.meaning == axis] for axis in ("lat", "lon"))
    pairs = list(zip(lats, lons, strict=False))
    # A raw and a filtered position are one wearer's; repeated or numbered titles are not.
    plain = [pair for pair in pairs if not pair[0].label]
    repeats = len({lat.title for lat in lats}) < len(lats) or any(lat.label.isdigit() for lat in lats)
    if len(pairs) == 1 or (plain and not repeats):
        return {"": (plain or pairs)[0]}
    if all(lat.label for lat in lats):
        by_label = {lon.label: lon for lon in lons}
        pairs = [(lat, by_label.get(lat.label, lon)) for lat, lon in pairs]
    starts = [min(lat.place, lon.place) for lat, lon in pairs]
    groups = [row for row in above[-3:] if sum(map(bool, row)) > 1]
    names = [
        lat.label or "-".join(filter(None, (_spanning(row, start) for row in groups))) or str(number)
        for number, ((lat, _), start) in enumerate(zip(pairs, starts, strict=True), 1)
    ]
    return dict(zip(unique(names), pairs, strict=True))


def _spanning(row: Sequence[str], place: int) -> str:
    """A merged cell has its text in its first column only."""
    return next(filter(None, reversed(row[: place + 1])), "")
