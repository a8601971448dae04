"""u-blox NAV-PVT messages, wherever they lie in a file."""

import re
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from touchline.core.fixes import Fixes
from touchline.core.readers.dates import MULTI_SYSTEM_TOO_EARLY, day_number
from touchline.core.readers.rows import DAMAGED, Notes, Rows, sound_fixes

_NAV_PVT = re.compile(rb"\xb5\x62\x01\x07[\x54\x5c]\x00")
"""Sync, class, id and length: 84 bytes on the u-blox 7, 92 on later ones."""
_FIELDS = {
    "year": ("<u2", 4), "month": ("u1", 6), "day": ("u1", 7),
    "hour": ("u1", 8), "minute": ("u1", 9), "second": ("u1", 10), "valid": ("u1", 11), "nano": ("<i4", 16),
    "fix_type": ("u1", 20), "flags": ("u1", 21), "satellites": ("u1", 23),
    "lon": ("<i4", 24), "lat": ("<i4", 28), "speed": ("<i4", 60), "course": ("<i4", 64),
}  # fmt: skip
_PAYLOAD = np.dtype(_FIELDS)  # type: ignore[call-overload]
_VALID_DATE, _VALID_TIME, _FIX_OK = 1, 2, 1


def read_positions(data: bytes, name: str, notes: Notes) -> Fixes:
    pvt = _sound_payloads(data, notes)
    fixed = np.isin(pvt["fix_type"], (2, 3, 4)) & (pvt["flags"] & _FIX_OK > 0)
    clock_s = pvt["hour"] * 3600.0 + pvt["minute"] * 60.0 + pvt["second"] + pvt["nano"] / 1e9
    fixes = Fixes.of(
        name,
        np.where(pvt["valid"] & _VALID_TIME, clock_s, np.nan),
        np.where(fixed, pvt["lat"] / 1e7, np.nan),
        pvt["lon"] / 1e7,
        speed_ms=pvt["speed"] / 1e3,
        course_deg=pvt["course"] / 1e5,
        satellites=pvt["satellites"],
    )
    day = np.array([day_number(*date) for date in pvt[["year", "month", "day"]].tolist()])
    rows = Rows(fixes, np.where(pvt["valid"] & _VALID_DATE, day, np.nan))
    return sound_fixes(rows, notes, too_early=MULTI_SYSTEM_TOO_EARLY)


def _sound_payloads(data: bytes, notes: Notes) -> NDArray[np.void]:
    frames = [data[found.start() + 2 : found.end() + found[0][4] + 2] for found in _NAV_PVT.finditer(data)]
    sound = [frame[4 : 4 + _PAYLOAD.itemsize] for frame in frames if _is_sound(frame)]
    notes.drop(DAMAGED, len(frames) - len(sound))
    return np.frombuffer(b"".join(sound), _PAYLOAD)


def _is_sound(frame: bytes) -> bool:
    """Whole, and with the right 8-bit Fletcher checksum."""
    sums = list(accumulate(frame[:-2]))
    return len(frame) == frame[2] + 6 and frame[-2:] == bytes((sums[-1] % 256, sum(sums) % 256))
