"""Wyscout's match events (version 2 of its format), as JSON or as a Parquet table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from touchline.core.events import PERIODS, Action, Events, Mark
from touchline.core.readers.files import MAX_FILE_BYTES, list_files, naming, read_content
from touchline.core.readers.reading import UnreadableFile

MAX_ROWS = 10_000_000
SHOOT_OUT = "P"
OFFSIDE_EVENT = 6
MARKS = {
    101: Mark.GOAL,
    102: Mark.OWN_GOAL,
    201: Mark.OPPORTUNITY,
    301: Mark.ASSIST,
    302: Mark.KEY_PASS,
    503: Mark.TAKE_ON,
    504: Mark.TAKE_ON,
    701: Mark.LOST,
    703: Mark.WON,
    901: Mark.THROUGH,
    1301: Mark.FEINT,
    1302: Mark.MISSED_BALL,
    1401: Mark.INTERCEPTION,
    1601: Mark.SLIDING_TACKLE,
    1701: Mark.RED_CARD,
    1702: Mark.YELLOW_CARD,
    1703: Mark.SECOND_YELLOW,
    1801: Mark.ACCURATE,
    1802: Mark.INACCURATE,
    1901: Mark.COUNTER_ATTACK,
    2001: Mark.DANGEROUS_LOSS,
    2101: Mark.BLOCKED,
}
COLUMNS = "id match_id team_id player_id time_ms event_id sub_event_id x y end_x end_y".split()  # noqa: SIM905
_ADVICE = "Give Wyscout's events (version 2), as JSON or Parquet."
_BIT_OF_TAG = np.zeros(max(MARKS) + 2, np.int32)
_BIT_OF_TAG[list(MARKS)] = list(MARKS.values())


class NoEvents(UnreadableFile):
    """A sound file of some other kind."""


@dataclass(frozen=True)
class EventFile:
    events: Events | None = None
    """None for a list of players."""
    names: dict[int, str] = field(default_factory=dict)


class _Tag(msgspec.Struct, gc=False):
    id: int


class _Position(msgspec.Struct, gc=False):
    x: float
    y: float


class _Event(msgspec.Struct, rename="camel", gc=False):
    match_id: int
    team_id: int
    player_id: int
    match_period: str
    event_sec: float
    tags: list[_Tag]
    positions: list[_Position]
    id: int = 0
    event_id: int | None = None
    sub_event_id: int | str | None = None
    # The paper's own records have the numbers here, and no ids.
    event_name: int | str | None = None
    sub_event_name: int | str | None = None


class _Person(msgspec.Struct, rename="camel"):
    wy_id: int
    short_name: str


class _Member(msgspec.Struct):
    player: _Person | None = None


class _Match(msgspec.Struct):
    events: list[_Event]
    players: msgspec.Raw = msgspec.Raw(b"{}")


def each_event_file(paths: Iterable[Path]) -> Iterator[tuple[Path, EventFile | UnreadableFile]]:
    """Files, and all that folders hold, one at a time. A folder's files of other kinds are passed over."""
    paths, failures = list(paths), dict[Path, UnreadableFile]()
    files, named = list_files(paths, failures), set(paths)
    yield from failures.items()
    for path in files:
        try:
            yield path, read_event_file(path)
        except UnreadableFile as error:
            if path in named or not isinstance(error.__cause__, NoEvents):
                yield path, UnreadableFile(str(error))


def read_event_file(path: Path) -> EventFile:
    with naming(path):
        return read_event_bytes(read_content(path, MAX_FILE_BYTES))


def read_event_bytes(data: bytes) -> EventFile:
    """Errors do not name the file."""
    if data.startswith(b"PAR1"):
        return _from_parquet(data)
    if not data or data.isspace():
        raise UnreadableFile("the file is empty. Copy or export it again.")
    if not re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]", data):
        raise NoEvents(f"it is neither JSON nor Parquet. {_ADVICE}")
    if not data.isascii() or b"\0" in data[:4]:
        from touchline.core.readers.text import as_utf8

        data = as_utf8(data)
    try:
        return _from_json(data)
    except msgspec.ValidationError as error:
        kind = UnreadableFile if b'"matchPeriod"' in data else NoEvents
        raise kind(f"it is not in Wyscout's form ({error}). {_ADVICE}") from error
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        kind = UnreadableFile if b'":' in data else NoEvents
        raise kind(f"the JSON is damaged or cut short ({error}). Copy it again.") from error
    except OverflowError as error:
        raise UnreadableFile(f"it has a number too large to be an id. {_ADVICE}") from error


def _from_json(data: bytes) -> EventFile:
    def decoded(part: bytes | msgspec.Raw, form: Any) -> Any:
        return msgspec.json.decode(part, type=form, strict=False)

    if re.match(rb"\s*\[", data) and b'"shortName"' in data[:2000]:
        return EventFile(names=_names((one.wy_id, one.short_name) for one in decoded(data, list[_Person])))
    found = decoded(data, _Match | list[_Event])
    if isinstance(found, list):
        return EventFile(_events_of(found))
    try:
        teams = decoded(found.players, dict[str, list[_Member | None]]).values()
    except msgspec.ValidationError:
        teams = []  # Names are a courtesy: the events stand without them.
    people = [one.player for team in teams for one in team if one and one.player]
    return EventFile(_events_of(found.events), _names((one.wy_id, one.short_name) for one in people))


def _events_of(rows: Sequence[_Event]) -> Events:
    nowhere = [_Position(np.nan, np.nan)]
    starts, ends = ([(row.positions or nowhere)[which] for row in rows] for which in (0, -1))
    numbers = {
        "id": np.array([row.id or number for number, row in enumerate(rows)], np.int64),
        "match_id": np.array([row.match_id for row in rows], np.int64),
        "team_id": np.array([row.team_id for row in rows], np.int64),
        "player_id": np.array([row.player_id for row in rows], np.int64),
        "time_ms": np.array([row.event_sec for row in rows]) * 1000,
        "event_id": _codes([row.event_id or row.event_name for row in rows]),
        "sub_event_id": _codes([row.sub_event_id or row.sub_event_name for row in rows]),
        "x": np.array([place.x for place in starts]),
        "y": np.array([place.y for place in starts]),
        "end_x": np.array([place.x for place in ends]),
        "end_y": np.array([place.y for place in ends]),
    }
    tags = np.array([tag.id for row in rows for tag in row.tags], np.int64)
    period = _numbered([row.match_period for row in rows])
    return _events(numbers, period, tags, [len(row.tags) for row in rows])


def _codes(values: Sequence[int | str | None]) -> Any:
    code = {one: int(str(one)) if re.fullmatch(r"[0-9]{1,3}", str(one)) else 0 for one in set(values)}
    return np.array([code[one] for one in values], np.int64)


def _numbered(periods: Sequence[str]) -> Any:
    number = {name: _period_number(name) for name in set(periods)}
    return np.array([number[name] for name in periods], np.int8)


def _period_number(name: str | None) -> int:
    known = (*PERIODS, SHOOT_OUT)
    if (name := str(name).strip().upper()) not in known:
        raise UnreadableFile(f"the period {name[:20]!r} is none of {', '.join(known)}. {_ADVICE}")
    return known.index(name)


def _from_parquet(data: bytes) -> EventFile:
    import polars as pl

    try:
        table = pl.scan_parquet(data).rename(str.lower)
        present = set(table.collect_schema().names())
        if table.select(pl.len()).collect().item() > MAX_ROWS:
            raise UnreadableFile(f"it is over the limit of {MAX_ROWS:,} rows. Split it by competition.")
        if {"player_id", "short_name"} <= present:
            people = table.select(pl.col("player_id").cast(pl.Int64), pl.col("short_name").cast(pl.String))
            return EventFile(names=_names(people.drop_nulls().collect().iter_rows()))
        if missing := [name for name in (*COLUMNS, "period", "tags") if name not in present]:
            kind = UnreadableFile if "tags" in present else NoEvents
            raise kind(f"it has no column {', '.join(missing)}. {_ADVICE}")
        frame = table.select(
            pl.col(COLUMNS[:-4]).cast(pl.Int64).fill_null(0),
            pl.col(COLUMNS[-4:]).cast(pl.Float32),
            pl.col("period").cast(pl.String).fill_null(""),
            pl.col("tags").cast(pl.List(pl.Int64)).fill_null([]).list.drop_nulls(),
        ).collect()
        period = frame["period"].replace_strict(
            {name: _period_number(name) for name in frame["period"].unique()}, return_dtype=pl.Int8
        )
        tags, counts = frame["tags"].explode().drop_nulls().to_numpy(), frame["tags"].list.len().to_numpy()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise UnreadableFile(
            "the Parquet file is damaged, or a column holds the wrong type. Copy it again."
        ) from error
    return EventFile(
        _events({name: frame[name].to_numpy() for name in COLUMNS}, period.to_numpy(), tags, counts)
    )


def _events(numbers: dict[str, Any], period: Any, tags: Any, tag_counts: ArrayLike) -> Events:
    if not len(period):
        raise UnreadableFile("it holds no events. Export the match again.")
    marks = np.zeros(len(period), np.int32)
    owners = np.repeat(np.arange(len(period)), np.asarray(tag_counts, np.int64))
    np.bitwise_or.at(marks, owners, _BIT_OF_TAG.take(tags, mode="clip"))
    action = np.where(numbers["event_id"] == OFFSIDE_EVENT, Action.OFFSIDE, numbers["sub_event_id"])
    known = np.isin(action, list(Action))
    if not known.any():
        raise UnreadableFile(f"no event has a subEventId that Wyscout uses. {_ADVICE}")
    start, end = (_places(numbers[f"{which}x"], numbers[f"{which}y"]) for which in ("", "end_"))
    events = Events(
        numbers["id"],
        numbers["match_id"],
        numbers["team_id"],
        numbers["player_id"],
        period,
        (np.clip(numbers["time_ms"], 0, 1e9) / 1000).astype(np.float32),
        action.astype(np.int8),
        marks,
        start,
        np.where(np.isnan(end), start, end),
    )
    order = np.lexsort((events.time_s, events.period, events.match))
    return events.take(order[(known & (period < len(PERIODS)))[order]])


def _places(x: Any, y: Any) -> Any:
    for axis, values in {"x": x, "y": y}.items():
        if len(outside := np.flatnonzero((values < -10) | (values > 110))):
            raise UnreadableFile(
                f"event {outside[0] + 1} has {axis} = {values[outside[0]]:g}. Give places from 0 to 100."
            )
    return (np.clip(x, 0, 100) + 1j * np.clip(y, 0, 100)).astype(np.complex64)


def _names(people: Iterable[tuple[int, str]]) -> dict[int, str]:
    """The public files escape their accents twice."""

    def letter(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16))

    plain = {player: re.sub(r"\\u([0-9a-fA-F]{4})", letter, name) for player, name in people}
    return {player: "".join(filter(str.isprintable, name)) for player, name in plain.items()}
