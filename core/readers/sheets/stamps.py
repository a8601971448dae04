"""A column of dates, times or both, however they are spelled."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from touchline.core.arrays import Floats
from touchline.core.clock import DAY_S
from touchline.core.readers.dates import day_number
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets.cells import distinct, numbers, words

EXCEL_EPOCH_DAY = day_number(1899, 12, 30)
SAMPLE_ROWS = 200
MAX_MINUTES = 200_000

_MONTH_NAMES = (
    "jan ene gen", "feb fev", "mar mrz", "apr abr avr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug ago aou", "sep set", "oct okt out ott", "nov", "dec dic dez",
)  # fmt: skip
_MONTHS = {start: month for month, starts in enumerate(_MONTH_NAMES, 1) for start in starts.split()}

_RESPELLINGS = (
    (r"^(\d{4}[.\-]\d\d?[.\-]\d\d?)[.\-_ T](\d\d?)[.\-](\d\d?)[.\-](\d\d?)", "${1} ${2}:${3}:${4}"),
    (r"^(\d\d?\.\d\d?\.\d{4}) (\d\d?)\.(\d\d)\.(\d\d)", "${1} ${2}:${3}:${4}"),
    (r"^(20\d{6})[T_ ]?(\d\d)(\d\d)(\d\d)\b", "${1} ${2}:${3}:${4}"),
    (r"^(20\d{6})T(\d\d)(\d\d)(\d\d)", "${1} ${2}:${3}:${4}"),
    (r"^(\d+:\d\d[.,]\d+)$", "+0:${1}"),
)
_SECONDS = r"^([^:]*:\d\d?):(\d\d?(?:[.,:]\d+)?)(.*)$"
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d?)(?![\d:])\s*(?:([ap])\.? ?m\b\.?)?", re.I)
_ZONE = re.compile(r"(?:(?<![a-z])(?:z|utc|gmt)(?![a-z]))?\s*(?:([+-])(\d\d?):?(\d\d)?(?!\d))?", re.I)


@dataclass(frozen=True, eq=False)
class Stamps:
    clock_s: Floats
    """Since midnight UTC of `day`, so a zone can take it below 0 or past 24 h. NaN without a time."""
    day: Floats
    """Days since 1970; NaN without a date."""
    zoned: bool = False
    """Whether the file says how its clock stands to UTC."""
    elapsed: bool = False
    """Whether the clock is a stopwatch."""

    @property
    def time_s(self) -> Floats:
        return self.day * DAY_S + self.clock_s


def read_stamps(column: pl.Series, title: str = "", hint: str = "") -> Stamps:
    """`title` may give a unit, a zone or an order (dd/mm); a date in `hint` settles 04/02 against 02/04."""
    sample = column.drop_nulls()
    sample = sample.gather_every(max(1, len(sample) // SAMPLE_ROWS))
    for pattern, replacement in _RESPELLINGS:
        if sample.head(SAMPLE_ROWS).str.contains(pattern).any():
            column, sample = (cells.str.replace(pattern, replacement) for cells in (column, sample))
    if np.isfinite(numbers(sample)).sum() * 2 > len(sample):
        stamps = _from_numbers(numbers(column), words(title))
    else:
        stamps = _from_text(column, f"{title} {hint}")
    zone = re.search(r"(?<![a-z])(utc|gmt).*", title, re.I)
    if zone and not stamps.zoned:
        return replace(stamps, clock_s=stamps.clock_s - _zone(zone[0])[0], zoned=True)
    return stamps


def _from_numbers(values: Floats, title: list[str]) -> Stamps:
    """The size of the numbers and of their steps tells Unix times, Excel days and seconds apart."""
    known, unknown = values[np.isfinite(values)], np.full(len(values), np.nan)
    size = float(np.median(known[known != 0])) if known.any() else 0.0
    steps = np.diff(np.unique(known))
    step = float(np.median(steps)) if len(steps) else 0.0
    for per_second in (1, 1e3, 1e6, 1e9):
        if 6e8 < size / per_second < 4e9:
            day, clock_s = np.divmod(values / per_second, DAY_S)
            return Stamps(clock_s, day, zoned=True)
    is_date = bool({"date", "fecha", "datum", "data", "day"} & set(title))
    if is_date and 1.99e7 < size < 2.1e7:
        return _from_text(pl.Series(values).cast(pl.Int64, strict=False).cast(pl.String), "")
    if (step < 0.005 and size < 2) or ((step < 0.005 or is_date) and 30_000 < size < 75_000):
        day, fraction = np.divmod(values + 1e-9, 1)
        return Stamps(fraction * DAY_S, day + EXCEL_EPOCH_DAY if size > 2 else unknown)
    if "hhmmss" in title or _looks_like_hhmmss(known, steps):
        return Stamps(values // 10_000 * 3600 + values // 100 % 100 * 60 + values % 100, unknown)
    if {"ms", "millis", "milliseconds"} & set(title) or step >= 50:
        values = values / 1000
    elif {"min", "minutes"} & set(title):
        values = values * 60
    return Stamps(values, unknown, elapsed=True)


def _looks_like_hhmmss(known: Floats, steps: Floats) -> bool:
    """Such numbers never have 60 to 99 seconds, and jump by 40 at each minute."""
    fits = (known < 240_000) & (known % 100 < 60) & (known // 100 % 100 < 60)
    return bool(fits.all() and np.any((steps > 40) & (steps < 50)) and np.median(steps) < 40)


def _from_text(column: pl.Series, hint: str) -> Stamps:
    """Seconds are read a column at a time; what is left differs only once a minute, and is read once."""
    text = pl.col("text")
    head, seconds, tail = (pl.col("parts").struct[index] for index in range(3))
    split = (
        column.to_frame("text")
        .lazy()
        .with_columns(parts=text.str.extract_groups(_SECONDS))
        .select(
            minute=pl.coalesce(head + " " + tail, text),
            seconds=seconds.str.replace("[,:]", ".").cast(pl.Float64, strict=False),
        )
        .collect(engine="streaming")
    )
    texts, which = distinct(split["minute"])
    if len(texts) > MAX_MINUTES:
        raise UnreadableFile(f"its times span over {MAX_MINUTES:,} different minutes. Split it by day.")
    minutes = [_minute(text) for text in texts]
    days = _days({date for _, _, date in minutes}, hint)
    # A time without seconds among others that have them was cut short.
    seconds_s = split["seconds"].to_numpy() if split["seconds"].is_not_null().any() else 0.0
    seconds_s = np.where(seconds_s < 61, seconds_s, np.nan)
    return Stamps(
        np.array([clock_s for clock_s, _, _ in minutes])[which] + seconds_s,
        np.array([days[date] for _, _, date in minutes])[which],
        zoned=any(zoned for _, zoned, _ in minutes),
        elapsed=any(text.startswith("+0:") for text in texts),
    )


def _minute(text: str) -> tuple[float, bool, str]:
    """The time of day less any zone's offset, whether there is a zone, and the text of the date."""
    text = unicodedata.normalize("NFKC", text[:100])
    clock = _CLOCK.search(text)
    if not clock:
        return np.nan, False, text
    hour, minute = int(clock[1]), int(clock[2])
    if clock[3] and hour <= 12:
        hour = hour % 12 + 12 * (clock[3].lower() == "p")
    offset_s, zoned, rest = _zone(text[clock.end() :].strip())
    clock_s = hour * 3600 + minute * 60 - offset_s if hour <= 24 and minute < 60 else np.nan
    return clock_s, zoned, f"{text[: clock.start()]} {rest}"


def _zone(text: str) -> tuple[float, bool, str]:
    """The offset that the text starts with, whether it starts with a zone at all, and the rest."""
    zone = _ZONE.match(text)
    if not zone or not zone[0]:
        return 0, False, text
    offset_s = int(zone[2] or 0) * 3600 + int(zone[3] or 0) * 60
    return -offset_s if zone[1] == "-" else offset_s, True, text[zone.end() :]


def _days(dates: set[str], hint: str) -> dict[str, float]:
    """The order of day and month is one for the whole column, and is never guessed."""
    readings = {date: _both_ways(date) for date in sorted(dates)}
    day_first, month_first = np.array(list(readings.values())).reshape(-1, 2).T
    fits = np.isfinite(day_first).sum() - np.isfinite(month_first).sum()
    if not fits and (unsure := np.abs(day_first - month_first) > 0).any():
        named = [_both_ways(date)[0] for date in re.findall(r"20\d\d[-_.]?\d\d[-_.]?\d\d", hint)]
        fits = int(bool(re.search(r"\bdd?\W?mm?\W?y", hint, re.I)) or np.isin(day_first, named).any())
        fits -= int(bool(re.search(r"\bmm?\W?dd?\W?y", hint, re.I)) or np.isin(month_first, named).any())
        if not fits:
            raise UnreadableFile(_ambiguous(list(readings)[unsure.argmax()].strip(" T,")))
    return dict(zip(readings, day_first if fits >= 0 else month_first, strict=True))


def _ambiguous(date: str) -> str:
    one, other = (np.datetime64(int(day), "D") for day in _both_ways(date))
    return (
        f"the date {date!r} is ambiguous: it could be {one} or {other}. "
        "Put the right one of the two in the file's name, or write the dates that way."
    )


def _both_ways(date: str) -> tuple[float, float]:
    """The day number if the day comes before the month, and if it comes after."""
    date = re.sub(r"(?<!\d)(20\d\d)(\d\d)(\d\d)(?!\d)", r"\1-\2-\3", date)
    parts = words(date)
    digits = [part for part in parts if part.isdecimal() and len(part) <= 4]
    months = [month for part in parts if (month := _MONTHS.get(part[:4]) or _MONTHS.get(part[:3]))]
    if months and len(digits) == 2:
        day, year = digits[::-1] if len(digits[0]) == 4 else digits
        return (_day(year, str(months[-1]), day),) * 2
    if len(digits) != 3:
        return np.nan, np.nan
    first, second, third = digits
    if len(first) == 4:
        return (_day(first, second, third),) * 2
    day_first = _day(third, second, first)
    # Where dates are written with points, the day comes first.
    return day_first, day_first if re.search(r"\d\. ?\d", date) else _day(third, first, second)


def _day(year: str, month: str, day: str) -> float:
    return day_number(int(year) + 2000 * (len(year) == 2), int(month), int(day))
