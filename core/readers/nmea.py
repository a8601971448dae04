"""NMEA 0183, wherever it lies in a file: among binary data, after a prefix, without line ends.

pynmea2 says what each sentence holds and where, and reads the dates. Checksums and the numbers are
worked out a whole column at a time, which is several times faster than an object per sentence.
"""

import re
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import polars as pl
import pynmea2

from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.clock import DAY_S
from touchline.core.fixes import SERIES, Fixes
from touchline.core.readers.dates import GPS_ONLY_TOO_EARLY, MULTI_SYSTEM_TOO_EARLY, day_number
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.rows import DAMAGED, Notes, Rows, sound_fixes
from touchline.core.readers.sheets.cells import each_distinct, numbers

KNOT_MS = 1852 / 3600
RMC_OUTAGE_FIXES = 3
MAX_SENTENCES = 2_000_000

_START = re.compile(rb"\$[A-Z]{2}(?:RMC|GGA|ZDA),")
_SENTENCE = re.compile(rb"\$([A-Z]{2}(?:RMC|GGA|ZDA),[ -#%-)+-~]{0,160})(?:\*([0-9A-Fa-f]{2})|(?=[\r\n]))")


@dataclass(frozen=True)
class _Sentences:
    """Every sentence of one type, with fields looked up by pynmea2's names for them."""

    layout: type[pynmea2.TalkerSentence]
    table: pl.DataFrame

    def text(self, field: str) -> pl.Series:
        return self.table["fields"].list.get(self.layout.name_to_idx[field] + 1, null_on_oob=True)

    def number(self, field: str) -> Floats:
        return numbers(self.text(field))

    def among(self, field: str, *values: str) -> Bools:
        return self.text(field).is_in(values).fill_null(False).to_numpy()

    def place(self) -> Floats:
        """Where each stands among all the file's sentences."""
        return self.table["place"].to_numpy().astype(np.float64)

    def clock_s(self) -> Floats:
        minutes, seconds = np.divmod(self.number("timestamp"), 100)
        hours, minutes = np.divmod(minutes, 100)
        whole = self.text("timestamp").str.contains(r"^([01]\d|2[0-3])[0-5]\d[0-5]\d(\.\d*)?$")
        return np.where(whole.fill_null(False), np.round(hours * 3600 + minutes * 60 + seconds, 3), np.nan)

    def degrees(self, field: str, plus: str, minus: str) -> Floats:
        whole = self.text(field).str.contains(r"^\d{1,3}[0-5]\d\.\d+$").fill_null(False).to_numpy()
        degrees, minutes = np.divmod(np.where(whole, self.number(field), np.nan), 100)
        sign = np.select(
            [self.among(f"{field}_dir", plus), self.among(f"{field}_dir", minus)], [1, -1], np.nan
        )
        return np.asarray(sign * (degrees + minutes / 60))

    def fixes(self, name: str, valid: Bools) -> Fixes:
        lat_deg = np.where(valid, self.degrees("lat", "N", "S"), np.nan)
        return Fixes.of(name, self.clock_s(), lat_deg, self.degrees("lon", "E", "W"))


def read_positions(data: bytes, name: str, notes: Notes) -> Fixes:
    """The fixes of RMC, with GGA's satellites and HDOP, and those of GGA wherever RMC is missing."""
    table = _sound_sentences(data, notes)
    rmc, gga, zda = (
        _Sentences(layout, table.filter(kind=layout.__name__))
        for layout in (pynmea2.RMC, pynmea2.GGA, pynmea2.ZDA)
    )
    main, spare = _from_rmc(rmc, name), _from_gga(gga, name)
    twin = _twin(main.time_s, rmc.place(), spare.time_s, gga.place())
    main = replace(
        main, satellites=np.append(spare.satellites, np.nan)[twin], hdop=np.append(spare.hdop, np.nan)[twin]
    )
    # GGA stands in wherever RMC stops arriving, and wholly if RMC never has a fix.
    needed = _in_rmc_outage(rmc.place(), gga.place(), twin)
    if not np.isfinite(main.lat_deg).any():
        needed |= np.isfinite(spare.lat_deg)
    spare = spare.take(needed)
    order = np.argsort(np.concatenate([rmc.place(), gga.place()[needed]]))
    series: dict[str, Any] = {key: np.append(getattr(main, key), getattr(spare, key)) for key in SERIES}
    day = np.append(
        each_distinct(rmc.text("datestamp"), _day), _zda_days(zda, spare.time_s, gga.place()[needed])
    )[order]
    gps_only = table["fields"].list.first().str.starts_with("GP").all()
    return sound_fixes(
        Rows(Fixes(name, **series).take(order), day),
        notes,
        too_early=GPS_ONLY_TOO_EARLY if gps_only else MULTI_SYSTEM_TOO_EARLY,
    )


def _sound_sentences(data: bytes, notes: Notes) -> pl.DataFrame:
    begun = sum(1 for _ in islice(_START.finditer(data), MAX_SENTENCES + 1))
    if begun > MAX_SENTENCES:
        raise UnreadableFile(f"it has over {MAX_SENTENCES:,} position sentences. Split it by day.")
    found = _SENTENCE.findall(data)
    bodies = [body for body, _ in found]
    stated = pl.Series([checksum for _, checksum in found], dtype=pl.Binary).cast(pl.String)
    stated = stated.str.to_integer(base=16, strict=False)
    starts = np.cumsum([0, *map(len, bodies)])[:-1]
    actual = np.bitwise_xor.reduceat(np.frombuffer(b"".join(bodies), np.uint8), starts)
    # Some loggers write no checksums at all. In any other file, a sentence without one was cut short.
    sound = (stated == pl.Series(actual)).fill_null(stated.null_count() == len(stated))
    notes.drop(DAMAGED, begun - int(sound.sum()))
    text = pl.Series(bodies, dtype=pl.Binary).cast(pl.String).filter(sound)
    return pl.DataFrame({"kind": text.str.slice(2, 3), "fields": text.str.split(",")}).with_row_index("place")


def _from_rmc(rmc: _Sentences, name: str) -> Fixes:
    # Not pynmea2's `is_valid`: it rejects the navigational status V that u-blox sends with good fixes.
    valid = rmc.among("status", "A") & ~rmc.among("mode_indicator", "N", "E")
    return replace(
        rmc.fixes(name, valid),
        speed_ms=rmc.number("spd_over_grnd") * KNOT_MS,
        course_deg=rmc.number("true_course"),
    )


def _from_gga(gga: _Sentences, name: str) -> Fixes:
    satellites = gga.number("num_sats")
    return replace(
        gga.fixes(name, gga.among("gps_qual", *"12345")),
        satellites=np.where(satellites > 0, satellites, np.nan),  # The quality decides what is a fix.
        hdop=gga.number("horizontal_dil"),
    )


def _twin(clock_s: Floats, place: Floats, other_clock_s: Floats, other_place: Floats) -> Ints:
    """For each sentence, the other kind's next or previous one if it has the same time, else -1."""
    after = np.searchsorted(other_place, place)
    padded_s = np.append(other_clock_s, np.nan)
    return np.select([padded_s[after] == clock_s, padded_s[after - 1] == clock_s], [after, after - 1], -1)


def _in_rmc_outage(rmc_place: Floats, gga_place: Floats, twin: Ints) -> Bools:
    alone = ~np.isin(np.arange(len(gga_place)), twin)
    gap = np.searchsorted(rmc_place, gga_place)
    outage: Bools = np.bincount(gap[alone], minlength=len(rmc_place) + 1) >= RMC_OUTAGE_FIXES
    return alone & outage[gap]


def _day(stamp: str) -> float:
    try:
        return day_number(*pynmea2.datestamp(stamp).timetuple()[:3]) if len(stamp) == 6 else np.nan
    except ValueError:
        return np.nan


def _zda_days(zda: _Sentences, clock_s: Floats, place: Floats) -> Floats:
    """The date of the ZDA sentence beside each fix, if there is one within a few seconds."""
    day = np.full(len(place), np.nan)
    if len(place):
        beside = np.maximum(np.searchsorted(place, zda.place()) - 1, 0)
        parts = np.nan_to_num(np.column_stack([zda.number(part) for part in ("year", "month", "day")]))
        stated = np.array([day_number(*row) for row in parts.clip(0, 9999).astype(int).tolist()])
        ahead_days = (zda.clock_s() - clock_s[beside]) / DAY_S
        close = np.abs(ahead_days - ahead_days.round()) < 1 / 24
        day[beside[close]] = (stated + ahead_days.round())[close]
    return day
