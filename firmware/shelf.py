"""The logs on the card, and which of them may go.

When the home library verifies a whole log, the vest keeps a stamp of its size and the time. Stamps live in
flash, so that a full card can still take one.
"""

import struct
from binascii import crc32

from .wire import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .hardware import Disk

KEEP_S = 14 * 86_400
_CHUNK = const(1024)
STAMP = ".ok"
STAMP_FORMAT = "<II"  # size, seconds since 1970


def log_name(vest_id: bytes, recording: int) -> str:
    return f"{vest_id.hex()}-{recording:08x}.tlog"


def parse_name(name: str) -> tuple[bytes, int] | None:
    try:
        vest_id, recording = bytes.fromhex(name[:12]), int(name[13:21], 16)
    except ValueError:
        return None
    return (vest_id, recording) if recording >= 0 and log_name(vest_id, recording) == name else None


class Shelf:
    """The slow jobs are generators, so that the vest can record between their steps."""

    def __init__(self, card: "Disk", flash: "Disk") -> None:
        self._card = card
        self._flash = flash

    def checksum(self, name: str, size: int) -> "Iterator[int]":
        """Yields the CRC-32 so far."""
        crc = 0
        yield crc
        for offset in range(0, size, _CHUNK):
            crc = crc32(self._card.read(name, offset, min(_CHUNK, size - offset)), crc)
            yield crc

    def stamp(self, name: str, size: int, time_s: int) -> None:
        if not self.verified_at(name, size):
            self._flash.replace(name + STAMP, struct.pack(STAMP_FORMAT, size, time_s))

    def verified_at(self, name: str, size: int) -> int:
        """When the home library verified this log at this size, or 0."""
        if self._flash.size(name + STAMP) != struct.calcsize(STAMP_FORMAT):
            return 0
        stamped_size, time_s = struct.unpack(STAMP_FORMAT, self._flash.read(name + STAMP, 0, 8))
        return int(time_s) if stamped_size == size else 0

    def forget_stamps(self) -> None:
        for name in [name for name, _ in self._flash.entries() if name.endswith(STAMP)]:
            self._flash.remove(name)

    def oldest_verified(self, in_use: str) -> tuple[int, str] | None:
        """Its stamp's time, and its name."""
        oldest = None
        for stamp, _ in self._flash.entries():
            name = stamp[: -len(STAMP)]
            if stamp.endswith(STAMP) and name != in_use:
                time_s = self.verified_at(name, self._card.size(name))
                if time_s and (oldest is None or time_s < oldest[0]):
                    oldest = (time_s, name)
        return oldest

    def wipe(self, name: str) -> "Iterator[None]":
        """Removing a file alone would leave its blocks for anyone to recover."""
        size = self._card.size(name)
        for offset in range(0, size, _CHUNK):
            self._card.overwrite(name, offset, bytes(min(_CHUNK, size - offset)))
            yield
        self._card.remove(name)
        if self._flash.size(name + STAMP) >= 0:
            self._flash.remove(name + STAMP)
