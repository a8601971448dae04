"""From a table's columns to each wearer's fixes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.fixes import Fixes
from touchline.core.readers.dates import MULTI_SYSTEM_TOO_EARLY, believable
from touchline.core.readers.degrees import degrees
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import (
    DAMAGED,
    NO_FIX,
    NO_TIME,
    SEMICIRCLE_DEG,
    Notes,
    Rows,
    fix_lost,
    has_fix,
    sound_fixes,
)
from touchline.core.readers.sheets import Table, numbers, read_tables, words
from touchline.core.readers.sheets.cells import each_distinct, quote
from touchline.core.readers.sheets.stamps import Stamps
from touchline.core.readers.speed import in_metres_per_second
from touchline.core.readers.tables import repairs, wearers
from touchline.core.readers.tables.clock import details, row_times
from touchline.core.readers.tables.meanings import Column, names_a_position, recognise

_MADUINO_COLUMNS = {"fecha", "hora", "lat", "lon", "vel", "dst"}
_NO_FIX_WORDS = {"0", "v", "n", "no", "none", "nofix", "false", "invalid", "void"}
_NO_FIX_DOP = 99


def read(data: bytes, name: str) -> Reading:
    tables = read_tables(data, names_a_position)
    if not tables:
        raise UnreadableFile(
            "it lacks a latitude or a longitude column, and is no other kind of GPS file. "
            "Give NMEA, UBX, GPX, TCX, FIT or a table with a header row."
        )
    notes, tracks, faults = Notes(), list[Fixes](), []
    for table in tables:
        try:
            tracks += _Sheet(table, name, notes).tracks(name if len(tables) == 1 else table.sheet)
        except UnreadableFile as fault:
            faults.append(fault)
            notes.say(f"Sheet {table.sheet!r} is left out: {fault}")
    if not tracks:
        raise faults[0]
    if len(tracks) == 1 and len(tables) > 1 and tracks[0].name in {table.sheet for table in tables}:
        tracks = [replace(tracks[0], name=name)]
    return notes.reading("datalog" if _is_maduino(tables[0]) else tables[0].format, tracks)


def _is_maduino(table: Table) -> bool:
    return {word for title in table.heading.names for word in words(title)[:1]} >= _MADUINO_COLUMNS


class _Sheet:
    def __init__(self, table: Table, file_name: str, notes: Notes) -> None:
        self.notes = notes
        self.maduino = _is_maduino(table)
        self.about = details(table.heading.above)
        self.columns = recognise(table.heading.names)
        self.pairs = wearers.by_columns(self.columns, table.heading.above)
        # Times are the longest cells, so they are read and let go before the others.
        self.times, self.gps_clock_stopped = self._times(table, file_name)
        others = [column for column in self.columns if column.meaning != "time"]
        self.cells = dict(zip(others, table.columns([column.place for column in others]), strict=True))
        for axis in zip(*self.pairs.values(), strict=True):
            if all(self.cells[column].is_null().all() for column in axis):
                raise UnreadableFile(f"column {axis[0].title!r} is empty. Export it again.")

    def _times(self, table: Table, file_name: str) -> tuple[Stamps, Bools]:
        """Also where a logger shows that it has no fix by dots in place of the GPS time."""
        zone = " UTC" if self.maduino else ""
        places = {column.title + zone: column.place for column in self.columns if column.meaning == "time"}
        if not places:
            raise UnreadableFile(
                "it has positions but no time column. Add one, or give the file as the pitch's corners."
            )
        clocks = dict(zip(places, table.columns(list(places.values())), strict=True))
        times = row_times(clocks, self.about, file_name, self.notes)
        stopped = [cells.str.starts_with("..").fill_null(False).to_numpy() for cells in clocks.values()]
        return times, np.asarray(np.any(stopped, axis=0))

    def tracks(self, fallback: str) -> list[Fixes]:
        fallback = next(filter(None, map(self.about.get, ("athlete", "player", "player name"))), fallback)
        tracks = []
        for label, (lat, lon) in self.pairs.items():
            own = self._own_columns(label, lat)
            named = {key: self.cells[own[key]] for key in wearers.MEANINGS if key in own and not label}
            fixes, usable = self._rows(lat, lon, own)
            if not label:
                self.cells.clear()  # A whole squad's text is several times the size of its fixes.
            for name, rows in wearers.by_rows(named, usable, label or fallback).items():
                tracks.append(self._track(replace(fixes.take(rows), name=name), rows, own.get("speed")))
        return [track for track in tracks if len(track)] or tracks[:1]

    def _own_columns(self, label: str, lat: Column) -> dict[str, Column]:
        """The first filled column of each meaning; in a wide table, of those that carry the label."""
        filled = [column for column, cells in self.cells.items() if cells.null_count() < len(cells)]
        if label:
            filled = [c for c in filled if lat.label and set(words(lat.label)) <= set(words(c.title))]
        return {column.meaning: column for column in reversed(filled)}

    def _rows(self, lat: Column, lon: Column, own: Mapping[str, Column]) -> tuple[Fixes, Bools]:
        """Every row as a fix, and which of them are one."""
        cells = {meaning: self.cells[column] for meaning, column in own.items()}
        found: dict[str, Floats] = {
            key: numbers(cells[key]) for key in ("speed", "course", "hdop", "pdop") if key in cells
        }
        if "satellites" in cells:
            found["satellites"] = numbers(cells["satellites"].str.strip_chars_start("DGT "))
        if self.maduino and "speed" in found:
            found["course"] = found.pop("speed")
        fixes = Fixes.of(
            "",
            self.times.clock_s,
            position(lat, self.cells[lat], cells.get("north")),
            position(lon, self.cells[lon], cells.get("east")),
            speed_ms=found.get("speed", np.nan),
            course_deg=found.get("course", np.nan),
            satellites=found.get("satellites", np.nan),
            hdop=found.get("hdop", np.nan),
        )
        fixed = has_fix(fixes) & ~self.gps_clock_stopped & ~_flagged(cells, found, fixes)
        if self.maduino:
            fixed &= believable(self.times.day)
        broken = _broken(fixes, self.cells[lat], self.cells[lon], lat.title)
        blank = (self.cells[lat].is_null() & self.cells[lon].is_null()).to_numpy() & np.isnan(fixes.time_s)
        repeated_header = (self.cells[lat] == lat.title).fill_null(False).to_numpy()
        self.notes.drop(DAMAGED, broken)
        self.notes.drop(NO_FIX, fix_lost(fixed) & ~broken & ~blank & ~repeated_header)
        self.notes.drop(NO_TIME, fixed & ~broken & np.isnan(fixes.time_s))
        return fixes, fixed & ~broken & np.isfinite(fixes.time_s)

    def _track(self, fixes: Fixes, rows: Ints, speed: Column | None) -> Fixes:
        too_early = MULTI_SYSTEM_TOO_EARLY if self.maduino else -np.inf
        fixes = sound_fixes(Rows.on(self.times.day[rows], fixes), self.notes, too_early=too_early)
        if self.maduino:
            return repairs.without_frozen_places(fixes, self.notes)
        repairs.check_one_wearer(fixes)
        fixes = repairs.without_padding(repairs.with_fractions(fixes, self.notes), self.notes)
        return in_metres_per_second(fixes, speed.title, self.notes) if speed else fixes


def position(column: Column, cells: pl.Series, hemisphere: pl.Series | None = None) -> Floats:
    """A latitude or longitude column in signed degrees."""
    title = " ".join(words(column.title))
    values = degrees(cells)
    values *= SEMICIRCLE_DEG if "semicircles" in title else 1e-7 if "e 7" in title else 1
    if hemisphere is not None:
        values = np.where(hemisphere.str.contains("^[SsWw]").fill_null(False), -np.abs(values), values)
    stated = values[:: len(values) // 10_000 + 1]
    stated = stated[np.isfinite(stated) & (stated != 0) & (stated != 999)]
    limit = 90 if column.meaning == "lat" else 180
    unreadable = np.isnan(values).all() and cells.null_count() < len(cells)
    if unreadable or (len(stated) and (np.abs(stated) > limit).all()):
        raise UnreadableFile(
            f"column {column.title!r} holds {quote(cells)}, which is not degrees up to {limit}. "
            "Check the header, and export decimal degrees."
        )
    if len(stated) > 1 and not (stated % 1).any() and (np.abs(stated) < 90).any():
        raise UnreadableFile(
            f"column {column.title!r} holds only whole numbers, such as {quote(cells)}. "
            "If the file has decimal commas, separate its columns with semicolons."
        )
    return values


def _flagged(cells: Mapping[str, pl.Series], found: Mapping[str, Floats], fixes: Fixes) -> Bools:
    """Rows whose status or dilution of precision says that there is no fix."""
    flagged = np.zeros(len(fixes), dtype=bool)
    for dop in found.keys() & {"hdop", "pdop"}:
        flagged |= (found[dop] >= _NO_FIX_DOP) | (fixes.satellites == 0)
    if "status" in cells:
        void = each_distinct(cells["status"], lambda text: "".join(words(text)) in _NO_FIX_WORDS) > 0
        # A status of 0 throughout is as likely to mean that all is well.
        flagged |= void & (not (cells["status"] == "0").all())
    return flagged


def _broken(fixes: Fixes, lat: pl.Series, lon: pl.Series, header: str) -> Bools:
    """Rows with text in place of a position or half of one, and a last row cut off within its position."""
    written = ((lat.is_not_null() | lon.is_not_null()) & lat.ne_missing(header)).to_numpy()
    broken: Bools = written & np.isnan(fixes.lat_deg + fixes.lon_deg)
    for cells, values in ((lat, fixes.lat_deg), (lon, fixes.lon_deg)):
        if len(cells) > 2 and cells[-1] and (before := cells[-2]) and len(cells[-1]) < len(before) - 1:
            usual = np.fmax.reduce(np.abs(np.diff(values[-10:-1])))
            broken[-1] |= before.startswith(cells[-1]) and abs(values[-1] - values[-2]) > 2 * usual
    return broken
