"""FIT activities from sports watches."""

import struct
from collections.abc import Iterator
from datetime import datetime

import fitdecode
import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import SEMICIRCLE_DEG, Notes, Rows, sound_fixes

MAX_BYTES = 20_000_000
_FAULTS = (fitdecode.FitError, struct.error, ValueError, TypeError, KeyError, AssertionError, OverflowError)


def read(data: bytes, name: str) -> Reading:
    if len(data) > MAX_BYTES:
        raise UnreadableFile("it is over the limit of 20 MB for FIT. Export one activity at a time.")
    notes = Notes()
    time_s, lat, lon, speed_ms = np.array(list(_records(data, notes)), dtype=np.float64).reshape(-1, 4).T
    fixes = Fixes.of(name, time_s, lat * SEMICIRCLE_DEG, lon * SEMICIRCLE_DEG, speed_ms=speed_ms)
    return notes.reading("fit", [sound_fixes(Rows.on(0, fixes), notes)])


def _records(data: bytes, notes: Notes) -> Iterator[tuple[float, ...]]:
    """Time, position and speed, for as far as the file can be followed."""
    finished = False
    try:
        for frame in fitdecode.FitReader(
            _with_length(data),
            check_crc=fitdecode.CrcCheck.READONLY,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        ):
            finished = isinstance(frame, fitdecode.FitCRC)
            if finished and not frame.matched:
                notes.say("The file's checksum is wrong, so some values may be damaged.")
            if isinstance(frame, fitdecode.FitDataMessage) and frame.name == "record":
                yield (
                    _number(frame, "timestamp"),
                    _number(frame, "position_lat"),
                    _number(frame, "position_long"),
                    _number(frame, "enhanced_speed", "speed"),
                )
    except _FAULTS:
        notes.say(
            "Extra bytes after the end of the file are left out."
            if finished
            else "The file is damaged or cut short; what comes after that point is left out."
        )


def _with_length(data: bytes) -> bytes:
    """A watch writes the length last, so a file that it never finished says that it is empty."""
    if data[4:8] != bytes(4):
        return data
    return data[:4] + len(data).to_bytes(4, "little") + data[8:]


def _number(record: fitdecode.FitDataMessage, *names: str) -> float:
    for name in names:
        value = record.get_value(name, fallback=None)
        if isinstance(value, datetime):
            return value.timestamp()
        if isinstance(value, int | float):
            return value
    return np.nan
