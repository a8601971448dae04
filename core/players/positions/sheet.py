"""A coach's own sheet of skills, or the public FIFA columns -> the model's inputs."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from touchline.core.arrays import Floats, Ints
from touchline.core.players.positions.attributes import (
    ATTRIBUTES,
    BODY,
    FEWEST_TO_COMPARE,
    HIGHEST_STEP,
    KEEPING,
    LOWEST_STEP,
    RANGES,
    RATING,
    SKILLS,
    STEP,
    steps_in_squad,
)
from touchline.core.players.positions.cells import Cells
from touchline.core.players.positions.columns import (
    DISTANCE_RATE,
    SCALES,
    TOP_SPEED,
    WORK_RATES,
    Column,
    is_header,
)
from touchline.core.readers.files import naming, read_content
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets import read_tables

MAX_BYTES = 100_000_000
MOST_NAMED = 8
MARKED = (*SKILLS, "overall", "potential")
FITTING_SHARE = 0.8
"""A sheet's scale is the smallest that holds this share of its marks, so that a slip cannot change it."""
SMALLEST_ADULTS = {"height_cm": 160, "weight_kg": 52}
"""A squad whose median is below this is of children, whom the professionals' sizes do not describe."""

_FEET = {"left": 1.0, "l": 1.0, "right": 0.0, "r": 0.0, "both": np.nan, "either": np.nan}
_WORK = {"low": 1.0, "medium": 2.0, "med": 2.0, "high": 3.0}
_PER_UNIT = {"in": 2.54, "inches": 2.54, "lb": 0.4536, "lbs": 0.4536}
_MEASURED = {TOP_SPEED: ("sprint_speed", 1, 45), DISTANCE_RATE: ("stamina", 5, 300)}


@dataclass(frozen=True)
class Sheet:
    names: list[str]
    inputs: Floats
    scale: int
    """What its skills were marked out of."""
    unused: list[str]
    """The titles of the columns that were not read."""
    notes: list[str]

    @property
    def known(self) -> Ints:
        """How many attributes each player has."""
        return np.asarray((~np.isnan(self.inputs)).sum(axis=(1, 2)))


def read_sheet(path: Path, scale: int | None = None) -> Sheet:
    """`scale` is what skills are marked out of. Without it, the titles or the marks themselves say."""
    with naming(path):
        return sheet_in(read_content(path, MAX_BYTES), scale)


def sheet_in(data: bytes, scale: int | None = None) -> Sheet:
    if not data.strip():
        raise UnreadableFile("the file is empty. Save or export it again.")
    tables = read_tables(data, is_header)
    if not tables:
        raise UnreadableFile(
            "no row names the columns. It needs Name, and at least one skill such as Finishing or Tackling."
        )
    cells = Cells(tables[0])
    scale = scale or _scale_of(cells)
    inputs = np.full((len(cells.rows), 2, len(ATTRIBUTES)), np.nan)
    notes = [f"Only the sheet {tables[0].sheet!r} was read."] if tables[1:] else []
    for meaning in sorted(cells.columns, key=lambda meaning: meaning in _MEASURED):
        for name, (kind, values) in _read(cells, meaning, scale).items():
            # What the coach says of pace or stamina wins over a measurement.
            free = np.isnan(inputs[:, :, ATTRIBUTES.index(name)]).all(axis=1)
            inputs[free, kind, ATTRIBUTES.index(name)] = values[free]
            if np.isnan(values).all() and meaning in (*BODY, *_MEASURED) and cells.text[meaning].count():
                title = cells.columns[meaning].title
                notes.append(f"{title} was left out: comparing it takes {FEWEST_TO_COMPARE} players.")
    if np.isnan(inputs).all():
        raise UnreadableFile("no player has any skill filled in. Mark each from 1 to 5.")
    read = {column.place for column in cells.columns.values()}
    unused = [title for place, title in enumerate(tables[0].heading.names) if title and place not in read]
    names = cells.names()
    blank = [names[row] for row in np.flatnonzero(np.isnan(inputs).all(axis=(1, 2)))]
    for lead, items in (("Columns not read", unused), ("Nothing is filled in for", blank)):
        if items:
            more = f" and {len(items) - MOST_NAMED:,} more" * (len(items) > MOST_NAMED)
            notes.append(f"{lead}: {', '.join(item[:40] for item in items[:MOST_NAMED])}{more}.")
    return Sheet(names, inputs, scale, unused, notes)


def _scale_of(cells: Cells) -> int:
    marked = [column for column in cells.columns.values() if column.meaning in MARKED]
    untitled = [column.meaning for column in marked if not column.scale]
    # Outfielders' keeping is in single figures even out of 100.
    telling = [meaning for meaning in untitled if meaning not in KEEPING] or untitled
    marks = np.concatenate([[], *map(cells.numbers, telling)])
    marks = marks[~np.isnan(marks)]
    if not len(marks):
        return next((column.scale for column in marked if column.scale), SCALES[0 if marked else -1])
    top = next((top for top in SCALES if np.mean(marks <= top) >= FITTING_SHARE), SCALES[-1])
    # And out of 100, a keeper's other skills are under 20.
    keeps_goal = any((cells.numbers(meaning) > top).any() for meaning in untitled if meaning in KEEPING)
    return SCALES[-1] if top == SCALES[-2] and keeps_goal else top


def _read(cells: Cells, meaning: str, scale: int) -> dict[str, tuple[int, Floats]]:
    """The attributes that one column gives, each as ratings or as steps."""
    column, text = cells.columns[meaning], cells.text[meaning]
    if meaning in MARKED:
        return {meaning: _marks(cells, column, column.scale or scale)}
    if meaning in BODY:
        return {meaning: _size(cells, column, scale)}
    if meaning in _MEASURED:
        name, low, high = _MEASURED[meaning]
        return {name: (STEP, steps_in_squad(cells.within(meaning, cells.numbers(meaning), low, high)))}
    if meaning == "left_foot":
        return {meaning: (RATING, cells.chosen(meaning, text, _FEET, "Write left, right or both."))}
    if meaning == "weak_foot":
        return {meaning: (RATING, cells.within(meaning, cells.numbers(meaning), *RANGES[meaning]))}
    if meaning == WORK_RATES and not np.isnan(cells.numbers(meaning)).all():
        top = column.scale or scale
        rates = np.interp(cells.within(meaning, cells.numbers(meaning), 0, top), (1, top), (1, 3)).round()
        return dict.fromkeys(("attacking_work_rate", "defensive_work_rate"), (RATING, rates))
    if meaning == WORK_RATES:
        advice = "Write the attacking and the defensive one, as in High/Medium."
        return {
            name: (RATING, cells.chosen(meaning, text.str.extract(half), _WORK, advice))
            for name, half in (("attacking_work_rate", "^(.*)/"), ("defensive_work_rate", "/(.*)$"))
        }
    if meaning.endswith("work_rate"):
        return {meaning: (RATING, cells.chosen(meaning, text, _WORK, "Write low, medium or high."))}
    return {}


def _marks(cells: Cells, column: Column, top: int) -> tuple[int, Floats]:
    if not 2 <= top <= SCALES[-1]:
        raise UnreadableFile(f"column {column.title[:60]!r} is out of {top}. Mark it out of 5, 10 or 100.")
    low = 0 if top > HIGHEST_STEP else LOWEST_STEP
    advice = f"Skills here are marked from {low} to {top}. Correct it"
    if top < SCALES[-1] and not column.scale:
        advice += f", or give the scale in each title, as in '{column.title[:60]} (out of 10)'"
    marks = cells.within(column.meaning, cells.numbers(column.meaning), low, top, f"{advice}.")
    if top >= SCALES[-1] - 1:
        return RATING, marks
    return STEP, np.interp(marks, (1, top), (LOWEST_STEP, HIGHEST_STEP))


def _size(cells: Cells, column: Column, scale: int) -> tuple[int, Floats]:
    """In steps, or measured. Measurements are compared within the sheet unless they are of rated adults."""
    meaning, values = column.meaning, cells.numbers(column.meaning)
    given = values[~np.isnan(values)]
    if column.scale or (not column.units and len(given) and np.isin(given, range(11)).mean() > 0.5):
        return _marks(cells, column, column.scale or min(scale, 10))
    in_metres = meaning == "height_cm" and len(given) and np.median(given) < 3
    per_unit = 100 if in_metres else next((_PER_UNIT[one] for one in column.units if one in _PER_UNIT), 1)
    low, high = RANGES[meaning]
    advice = f"It must be from {low} to {high} {meaning[-2:]}, or a step from 1 to 5."
    imperial = cells.imperial(meaning) * _PER_UNIT["lb" if meaning == "weight_kg" else "in"]
    values = cells.within(meaning, np.fmin(values * per_unit, imperial), low, high, advice)
    if (
        scale == SCALES[-1]
        and not np.isnan(values).all()
        and np.nanmedian(values) >= SMALLEST_ADULTS[meaning]
    ):
        return RATING, values
    return STEP, steps_in_squad(values)
