"""Fixes as the GGA and RMC sentences of NMEA 0183.

A table of characters is built a column at a time, with zero bytes for those to leave out.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Bools, Floats
from touchline.core.clock import DAY_S
from touchline.core.fixes import Fixes

Text = NDArray[np.uint8]
Parts = list[bytes | Text]
"""Pieces of a sentence: the same on every line, or a row for each."""

KNOT_MS = 1852 / 3600
HEX = np.frombuffer(b"0123456789ABCDEF", dtype=np.uint8)


def to_nmea(fixes: Fixes, damaged_share: float = 0.001) -> bytes:
    """What the receiver printed: no fix for its first 20 to 60 s or in a dropout, and some lines damaged.

    The same fixes always give the same text, and a log cut short gives the start of that text.
    """
    if not len(fixes):
        return b""
    rng = np.random.default_rng([zlib.crc32(fixes.name.encode()), int(fixes.time_s[0])])
    time_s, valid = _epochs(fixes.time_s, searching_s=int(rng.integers(20, 60)))
    series = np.full((6, len(time_s)), np.nan)
    series[:, valid] = (
        fixes.lat_deg,
        fixes.lon_deg,
        fixes.speed_ms,
        fixes.course_deg,
        fixes.satellites,
        fixes.hdop,
    )
    lat_deg, lon_deg, speed_ms, course_deg, satellites, hdop = series
    clock, date = _clock_and_date(time_s)
    place: Parts = [_angle(lat_deg, 2, b"NS"), b",", _angle(lon_deg, 3, b"EW")]
    sky: Parts = [_number(np.where(valid, satellites, 0), 2, 0), b",", _number(hdop, 2, 1, pad=False)]
    motion: Parts = [
        _number(speed_ms / KNOT_MS, 3, 2, pad=False),
        b",",
        _number(course_deg.round(1) % 360, 3, 1, pad=False),
    ]
    gga: Parts = [b"GNGGA,", clock, b",", *place, _either(valid, b",1,", b",0,"), *sky]
    rmc: Parts = [b"GNRMC,", clock, _either(valid, b",A,", b",V,"), *place, b",", *motion, b",", date]
    gga.append(_either(valid, b",80.0,M,47.0,M,,", b",,M,,M,,"))
    rmc.append(_either(valid, b",,,A", b",,,N"))
    luck = rng.random((len(time_s), 2))
    lines = [_sentences(parts, luck[:, n], damaged_share) for n, parts in enumerate((gga, rmc))]
    return np.hstack(lines).tobytes().replace(b"\0", b"")


def _epochs(fix_s: Floats, searching_s: int) -> tuple[Floats, Bools]:
    """Each sentence's time, and whether it has a fix. Gaps of 6 s to 10 minutes have one a second."""
    gaps_s = np.diff(fix_s)
    blank_s = [fix_s[0] - np.arange(1.0, searching_s)]
    blank_s += [
        fix_s[n] + np.arange(1, gaps_s[n] - 0.5) for n in np.flatnonzero((gaps_s > 5.5) & (gaps_s < 600))
    ]
    time_s = np.concatenate([fix_s, *blank_s])
    order = np.argsort(time_s, kind="stable")
    return time_s[order], order < len(fix_s)


def _clock_and_date(time_s: Floats) -> tuple[Text, Text]:
    days, second = np.divmod(time_s.round(2), DAY_S)
    clock = second // 3600 * 10_000 + second // 60 % 60 * 100 + second % 60
    unique, which = np.unique(days.astype("datetime64[D]"), return_inverse=True)
    dates = np.array([float(day.strftime("%d%m%y")) for day in unique.tolist()])
    return _number(clock, 6, 2), _number(dates[which], 6, 0)


def _angle(degrees: Floats, digits: int, letters: bytes) -> Text:
    whole, minutes = np.divmod((abs(degrees) * 60).round(5), 60)
    letter = _either(degrees >= 0, b"," + letters[:1], b"," + letters[1:])
    letter[np.isnan(degrees), 1] = 0
    return np.hstack([_number(whole * 100 + minutes, digits + 2, 5), letter])


def _number(values: Floats, digits: int, decimals: int, *, pad: bool = True) -> Text:
    """Fixed-point text, empty for NaN, with leading zeros if `pad`."""
    scaled = np.rint(np.nan_to_num(values) * 10**decimals).astype(np.int64)
    shifted = scaled[:, None] // 10 ** np.arange(digits + decimals - 1, -1, -1)
    text = HEX[shifted % 10]
    if not pad:
        text[:, : digits - 1] *= shifted[:, : digits - 1] > 0
    if decimals:
        text = np.insert(text, digits, ord("."), axis=1)
    text[np.isnan(values)] = 0
    return np.asarray(text)


def _either(which: Bools, yes: bytes, no: bytes) -> Text:
    return np.where(which, yes, no).view(np.uint8).reshape(len(which), -1)


def _sentences(parts: Parts, luck: Floats, damaged_share: float) -> Text:
    """Join the parts and add checksums. An unlucky line then loses a character, or its end."""

    def join(columns: Parts) -> Text:
        rows = [np.frombuffer(c, dtype=np.uint8) if isinstance(c, bytes) else c for c in columns]
        return np.hstack([np.broadcast_to(row, (len(luck), row.shape[-1])) for row in rows])

    body = join(parts)
    checksum = np.bitwise_xor.reduce(body, axis=1, keepdims=True)
    lines = join([b"$", body, b"*", HEX[checksum >> 4], HEX[checksum & 15], b"\r\n"])
    for line in np.flatnonzero(luck < damaged_share):
        printed = np.flatnonzero(body[line])
        cut, where = divmod(int(luck[line] / damaged_share * 2 * len(printed)), len(printed))
        column = printed[where] + 1
        lines[line, column : -2 if cut else column + 1] = 0
    return lines
