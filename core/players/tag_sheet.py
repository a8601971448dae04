"""A table of tags: when, what, and who."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from touchline.core.clock import DAY_S, from_local
from touchline.core.players.tags import EVENTS, PLAYER_EVENTS
from touchline.core.readers.files import naming, read_content
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets import Table, read_tables, tidy, words
from touchline.core.readers.sheets.cells import quote
from touchline.core.readers.sheets.stamps import read_stamps

MAX_BYTES = 20 * 10**6
MAX_ROWS = 100_000
YEARS_S = 6e8, 4e9
"""1989 to 2096. Outside them is a slip of the keyboard."""

_MEANINGS = {
    "time": ("time", "timestamp", "datetime", "when"),
    "date": ("date", "day"),
    "event": ("event", "tag", "action"),
    "team": ("team", "squad"),
    "vest": ("vest",),
    "player": ("player", "name", "who"),
}
_SPELLINGS = {"".join(words(text)): key for key, event in EVENTS.items() for text in (key, event.name)}


@dataclass(frozen=True)
class TagRow:
    number: int
    """As a spreadsheet shows it."""
    time_s: float
    event: str
    player: str
    team: str
    vest: str


def read_tag_rows(path: Path) -> list[TagRow]:
    """Every row or none. A time with no zone is local."""
    with naming(path):
        tables = read_tables(read_content(path, MAX_BYTES), _is_header)
        if not tables:
            raise UnreadableFile("it has no columns named time and event. Add that header row.")
        return [row for table in tables for row in _rows(table, path.name)]


def _places(names: Sequence[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        said = words(name)
        if meaning := next((key for key, known in _MEANINGS.items() if set(known) & set(said)), None):
            places.setdefault(meaning, place)
    return places


def _is_header(cells: Sequence[str]) -> bool:
    return {"time", "event"} <= _places(cells).keys()


def _rows(table: Table, file_name: str) -> list[TagRow]:
    places = _places(table.heading.names)
    cells = pl.DataFrame(dict(zip(places, map(tidy, table.columns(list(places.values()))), strict=True)))
    cells = cells.with_row_index("number", table.first_row).filter(
        pl.any_horizontal(pl.col(list(places)).is_not_null())
    )
    cells = cells.filter(pl.col("event").ne_missing(table.heading.names[places["event"]]))
    if len(cells) > MAX_ROWS:
        raise UnreadableFile(f"it has over {MAX_ROWS:,} tags. Split it by season.")
    if cells.is_empty():
        return []
    title = table.heading.names[places["time"]]
    stamps = read_stamps(cells["time"], title, file_name)
    times_s = stamps.time_s
    if "date" in places and np.isnan(stamps.day).all() and not stamps.elapsed:
        dates = read_stamps(cells["date"], table.heading.names[places["date"]], file_name)
        times_s = dates.day * DAY_S + stamps.clock_s
    return [
        _row(row, time_s, zoned=stamps.zoned)
        for row, time_s in zip(cells.fill_null("").iter_rows(named=True), times_s.tolist(), strict=True)
    ]


def _row(cells: dict[str, str], time_s: float, *, zoned: bool) -> TagRow:
    number = int(cells["number"])
    if not YEARS_S[0] < time_s < YEARS_S[1]:
        raise UnreadableFile(
            f"row {number} has {quote([cells['time']])} as its time. "
            "Give a date and a time of day, like 2026-09-12 10:31:05."
        )
    event = _SPELLINGS.get("".join(words(cells["event"])))
    if not event:
        raise UnreadableFile(
            f"row {number} has {quote([cells['event']])} as its event. Use one of: {', '.join(EVENTS)}."
        )
    player, team, vest = (cells.get(key, "") for key in ("player", "team", "vest"))
    if EVENTS[event] in PLAYER_EVENTS and not (player or vest):
        advice = "Name her, or make it goal_for." if event == "goal" else "Name her."
        raise UnreadableFile(f"row {number} has no player, which “{EVENTS[event].name}” needs. {advice}")
    return TagRow(number, time_s if zoned else from_local(time_s), event, player, team, vest)
