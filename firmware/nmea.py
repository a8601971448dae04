"""RMC and GGA sentences to fixes, in integers only: the boards' floats are too coarse for a position."""

from .wire import const
from .wire.log import COURSE_PER_DEGREE, DAY_MS, PER_DEGREE, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wire.log import Fix

_MAX_SENTENCE = const(160)
_ROLLOVER_DAYS = const(1024 * 7)
NO_FIX_QUALITIES = (b"", b"0", b"6")  # 6 is dead reckoning
NO_FIX_MODES = (b"N", b"E")
DAYS_BEFORE_MONTH = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365)


def checksum(body: bytes) -> int:
    total = 0
    for byte in body:
        total ^= byte
    return total


def sentence(body: str) -> bytes:
    return f"${body}*{checksum(body.encode()):02X}\r\n".encode()


class Parser:
    """A fix is an RMC, with the quality from the GGA of its instant. If either denies it, there is none."""

    def __init__(self, earliest_day: int) -> None:
        self._earliest_day = earliest_day
        self.good = 0
        self.damaged = 0
        self.satellites = UNKNOWN
        self.instants = 0
        self.gap_ms = 0
        """Between the last two instants, with or without a fix."""
        self._tail = b""
        self._stamp = b""
        self._ms = -1
        self._rmc: list[bytes] | None = None
        self._gga: list[bytes] | None = None
        self._closed = False
        self._date = b""
        self._day = 0
        self._fixes: list[Fix] = []

    def feed(self, data: bytes) -> "list[Fix]":
        # Splitting at "$" rather than at line ends finds sentences amid binary data and after a prefix.
        pieces = (self._tail + data).split(b"$")
        last = pieces[-1]
        self._tail = b""
        if len(pieces) > 1 and len(last) < _MAX_SENTENCE + 2 and b"*" not in last[:-2]:
            self._tail = b"$" + pieces.pop()
        for piece in pieces[1:]:
            try:
                self._take(piece)
            except ValueError:
                self.damaged += 1
        fixes, self._fixes = self._fixes, []
        return fixes

    def finish(self) -> "list[Fix]":
        """The fix that was still waiting for its other sentence, now that none will come."""
        self._close()
        return self.feed(b"")

    def _take(self, piece: bytes) -> None:
        star = piece.find(b"*")
        body = piece[:star]
        if not 5 <= star < _MAX_SENTENCE or int(piece[star + 1 : star + 3], 16) != checksum(body):
            raise ValueError
        self.good += 1
        kind = body[2:6]
        if kind not in (b"RMC,", b"GGA,") or body.startswith(b"P"):
            return
        fields = body.split(b",")
        if len(fields) < 10:
            raise ValueError
        if not fields[1]:
            self._close()  # a cold receiver does not know the time
            return
        if fields[1] != self._stamp:
            self._begin(fields[1])
        if kind == b"RMC,":
            self._rmc = fields
        else:
            self.satellites = int(fields[7]) if fields[7].isdigit() else UNKNOWN
            self._gga = fields
        if self._rmc and self._gga:
            self._close()

    def _begin(self, stamp: bytes) -> None:
        ms = _time_ms(stamp)
        self._stamp = stamp
        if ms == self._ms:
            return  # the same instant with other decimals
        self._close()
        self.gap_ms = (ms - self._ms) % DAY_MS
        self.instants += 1
        self._ms = ms
        self._closed = False

    def _close(self) -> None:
        rmc, gga, closed = self._rmc, self._gga, self._closed
        self._rmc = self._gga = None
        self._closed = True
        if closed or not rmc or rmc[2] != b"A":
            return
        if (len(rmc) > 12 and rmc[12] in NO_FIX_MODES) or (gga and gga[6] in NO_FIX_QUALITIES):
            return
        try:
            self._fixes.append(self._join(rmc, gga))
        except ValueError:
            self.damaged += 1

    def _join(self, rmc: list[bytes], gga: list[bytes] | None) -> "Fix":
        if rmc[9] != self._date or not self._date:
            day = _day(rmc[9])
            while day < self._earliest_day:
                day += _ROLLOVER_DAYS
            self._date, self._day = rmc[9], day
        lat = _angle(rmc[3], rmc[4], b"N", b"S", 90)
        lon = _angle(rmc[5], rmc[6], b"E", b"W", 180)
        if not (lat or lon):
            raise ValueError  # where some receivers park before their first fix
        course = _fixed(rmc[8], 1)
        if course != UNKNOWN:
            course = (course * COURSE_PER_DEGREE + 5) // 10 % (360 * COURSE_PER_DEGREE)
        satellites, hdop = (_fixed(gga[7], 0), _fixed(gga[8], 1)) if gga else (UNKNOWN, UNKNOWN)
        return self._day, self._ms, lat, lon, _fixed(rmc[7], 2), course, satellites, hdop


def _fixed(field: bytes, decimals: int) -> int:
    """The number in units of its `decimals`th decimal, rounded."""
    if not field:
        return UNKNOWN
    whole, _, fraction = field.partition(b".")
    digits = whole + (fraction + b"000000")[: decimals + 1]
    if not digits.isdigit():
        raise ValueError
    return (int(digits) + 5) // 10


def _time_ms(stamp: bytes) -> int:
    hhmm, ms = divmod(_fixed(stamp, 3), 100_000)
    hours, minutes = divmod(hhmm, 100)
    if hours > 23 or minutes > 59 or ms >= 60_000:
        raise ValueError
    return (hours * 60 + minutes) * 60_000 + ms


def _day(date: bytes) -> int:
    """Days since 1970. A receiver that has no date yet says 1980."""
    if len(date) != 6 or not date.isdigit() or date[4:] == b"80":
        raise ValueError
    day, month, year = int(date[:2]), int(date[2:4]), int(date[4:])
    year += 1900 if year > 80 else 2000
    if not 1 <= month <= 12:
        raise ValueError
    leap = year % 4 == 0
    if not 1 <= day <= DAYS_BEFORE_MONTH[month] - DAYS_BEFORE_MONTH[month - 1] + (leap and month == 2):
        raise ValueError
    leap_days = (year - 1969) // 4 + (leap and month > 2)
    return (year - 1970) * 365 + leap_days + DAYS_BEFORE_MONTH[month - 1] + day - 1


def _angle(field: bytes, side: bytes, plus: bytes, minus: bytes, limit: int) -> int:
    degrees, minutes = divmod(_fixed(field, 5), 10_000_000)
    angle = degrees * PER_DEGREE + minutes
    if minutes > PER_DEGREE or not 0 <= angle <= limit * PER_DEGREE or side not in (plus, minus):
        raise ValueError
    return angle if side == plus else -angle
