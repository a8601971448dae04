"""The `.tlog` format: a run of self-contained blocks. docs/formats.md describes it."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # Days since 1970, ms of the day, latitude, longitude, speed, course, satellites, HDOP.
    Fix = tuple[int, int, int, int, int, int, int, int]
    # Start and end in the data, kind, recording id, sequence number.
    Block = tuple[int, int, int, int, int]

VERSION = 1
SIGNATURE = b"TLOG"
MAGIC = b"\xf7\x9c"

# Kinds of block. A reader skips the kinds that it does not know.
HEADER = 0
FIXES = 1
MARK = 2

# The CRC leads what it covers: if it trailed, a whole file's CRC would not depend on the blocks' content.
BLOCK_FORMAT = "<2sIHIH"  # magic, CRC, kind << 12 | payload size, recording id, sequence number
BLOCK_HEAD_SIZE = 14
MAX_PAYLOAD = 1024
MAX_SEQUENCE = 0xFFFF

HEADER_FORMAT = "<4sBB6s"  # signature, version, rate in Hz, vest id; the label follows
HEADER_SIZE = 12
MARK_FORMAT = "<HI"  # day, ms
ANCHOR_FORMAT = "<HIHii"  # day, ms, step in ms, latitude, longitude; a 64-bit word for each fix follows
ANCHOR_SIZE = 16
WORD_SIZE = 8

DAY_MS = 86_400_000
PER_DEGREE = 6_000_000  # 0.00001 minutes of arc, or 1.85 cm: what receivers print
SPEED_PER_KNOT = 100
COURSE_PER_DEGREE = 2
PER_HDOP = 10

# A word's fields as (shift, mask). The first three count from the fix before.
STEPS = (0, 0x3)
NORTH = (2, 0x1FFF)
EAST = (15, 0x1FFF)
SPEED = (28, 0x1FFF)
COURSE = (41, 0x3FF)
SATELLITES = (51, 0x3F)
HDOP = (57, 0x7F)
MOVE_BIAS = 0x1000
UNKNOWN = -1  # all ones in any field

BLOCK_SPAN_MS = 10_000
BLOCK_FIXES = 50  # keeps a block smaller than a sector


def pack_block(kind: int, recording: int, sequence: int, payload: bytes) -> bytes:
    covered = struct.pack("<HIH", kind << 12 | len(payload), recording, sequence) + payload
    return MAGIC + struct.pack("<I", crc32(covered)) + covered


def find_blocks(data: bytes) -> "Iterator[Block]":
    """Every intact block, whatever lies between them."""
    start = data.find(MAGIC)
    while 0 <= start <= len(data) - BLOCK_HEAD_SIZE:
        _, crc, kind_and_size, recording, sequence = struct.unpack_from(BLOCK_FORMAT, data, start)
        size = kind_and_size & 0xFFF
        end = start + BLOCK_HEAD_SIZE + size
        if size <= MAX_PAYLOAD and end <= len(data) and crc32(data[start + 6 : end]) == crc:
            yield start, end, kind_and_size >> 12, recording, sequence
            start = data.find(MAGIC, end)
        else:
            start = data.find(MAGIC, start + 1)


def pack_header(vest_id: bytes, rate_hz: int, label: str) -> bytes:
    return struct.pack(HEADER_FORMAT, SIGNATURE, VERSION, rate_hz, vest_id) + label.encode()


def pack_mark(day: int, ms: int) -> bytes:
    return struct.pack(MARK_FORMAT, day, ms)


class FixRun:
    """The payload of one FIXES block, while it is being filled."""

    def __init__(self, first: "Fix") -> None:
        self._first = self._last = first
        self._step_ms = 0
        self._words = _pack_word(1, MOVE_BIAS, MOVE_BIAS, first)
        self.full = False

    def add(self, fix: "Fix") -> bool:
        """False if the fix is too far from the last, in time or place, and must start a block."""
        last = self._last
        gap_ms = (fix[0] - last[0]) * DAY_MS + fix[1] - last[1]
        span_ms = (fix[1] - self._first[1]) % DAY_MS
        if not 0 < gap_ms <= span_ms < BLOCK_SPAN_MS:
            return False
        step_ms = self._step_ms or gap_ms
        steps = gap_ms // step_ms
        north = fix[2] - last[2] + MOVE_BIAS
        east = fix[3] - last[3] + MOVE_BIAS
        if gap_ms % step_ms or steps > STEPS[1] + 1 or not (0 <= north <= NORTH[1] and 0 <= east <= EAST[1]):
            return False
        self._words += _pack_word(steps, north, east, fix)
        self._last = fix
        self._step_ms = step_ms
        self.full = span_ms + step_ms >= BLOCK_SPAN_MS or len(self._words) == BLOCK_FIXES * WORD_SIZE
        return True

    def payload(self) -> bytes:
        day, ms, lat, lon = self._first[:4]
        return struct.pack(ANCHOR_FORMAT, day, ms, self._step_ms, lat, lon) + self._words


def _pack_word(steps: int, north: int, east: int, fix: "Fix") -> bytes:
    _, _, _, _, speed, course, satellites, hdop = fix
    word = (
        (steps - 1)
        | north << NORTH[0]
        | east << EAST[0]
        # A speed too high to store becomes unknown; the two measures of quality stop at their top.
        | (min(speed, SPEED[1]) & SPEED[1]) << SPEED[0]
        | (course & COURSE[1]) << COURSE[0]
        | (min(satellites, SATELLITES[1] - 1) & SATELLITES[1]) << SATELLITES[0]
        | (min(hdop, HDOP[1] - 1) & HDOP[1]) << HDOP[0]
    )
    return word.to_bytes(WORD_SIZE, "little")
