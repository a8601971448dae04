"""A board made of memory."""

import errno
from collections.abc import Iterator
from hashlib import sha256

from touchline.companion.vests.link import aes_ecb
from touchline.firmware.hardware import Board, Disk, Radio, Uart
from touchline.firmware.nmea import sentence

INDOORS = sentence("GPRMC,,V,,,,,,,,,,N")


class Pipe(Uart, Radio):
    def __init__(self) -> None:
        self.incoming = bytearray()
        self.outgoing = bytearray()
        self.on = False
        self.connection = 0

    def read(self) -> bytes:
        data = bytes(self.incoming)
        self.incoming.clear()
        return data

    def write(self, data: bytes) -> int:
        self.outgoing += data
        return len(data)

    def set_baud(self, baud: int) -> None:
        """Any rate will do."""

    def switch(self, on: bool) -> None:
        self.on = on

    def hang_up(self) -> None:
        self.connection += 1


class MemoryDisk(Disk):
    def __init__(self, capacity: int) -> None:
        self.files: dict[str, bytearray] = {}
        self.capacity = capacity

    def mount(self) -> None:
        """It is always there."""

    def entries(self) -> Iterator[tuple[str, int]]:
        return iter([(name, len(data)) for name, data in self.files.items()])

    def size(self, name: str) -> int:
        return len(self.files[name]) if name in self.files else -1

    def read(self, name: str, offset: int, size: int) -> bytes:
        return bytes(self._file(name)[offset : offset + size])

    def append(self, name: str, data: bytes) -> None:
        room = self._free()
        self.files.setdefault(name, bytearray()).extend(data[:room])
        if len(data) > room:
            raise OSError(errno.ENOSPC, name)

    def overwrite(self, name: str, offset: int, data: bytes) -> None:
        self._file(name)[offset : offset + len(data)] = data

    def replace(self, name: str, data: bytes) -> None:
        self.files.pop(name, None)
        self.append(name, data)

    def remove(self, name: str) -> None:
        self._file(name)
        del self.files[name]

    def space_kb(self) -> tuple[int, int]:
        return self._free() // 1024, self.capacity // 1024

    def _free(self) -> int:
        return max(self.capacity - sum(map(len, self.files.values())), 0)

    def _file(self, name: str) -> bytearray:
        if name not in self.files:
            raise OSError(errno.ENOENT, name)
        return self.files[name]


class VirtualBoard(Board):
    name = "virtual"
    reset_cause = "power"
    earliest_day = 10_957  # 2000-01-01, so that old recordings keep their dates
    gps: Pipe
    usb: Pipe
    radio: Pipe
    card: MemoryDisk
    flash: MemoryDisk

    def __init__(self, label: str) -> None:
        self._seed = sha256(label.encode()).digest()
        self.vest_id = self._seed[:6]
        self.gps, self.usb, self.radio = Pipe(), Pipe(), Pipe()
        self.card, self.flash = MemoryDisk(4 * 2**30), MemoryDisk(2**20)
        self.clock_ms = 0
        self.millivolts = 4000
        self.pressed = False
        self.lit = False

    def stir(self, data: bytes) -> None:
        """Make the random numbers, and with them the recording ids, depend on the input."""
        self._seed = sha256(self._seed + data).digest()

    def advance(self, ms: int) -> None:
        if (self.clock_ms + ms) // 1000 > self.clock_ms // 1000:
            self.gps.incoming += INDOORS
        self.clock_ms += ms

    def now_ms(self) -> int:
        return self.clock_ms

    def random(self, size: int) -> bytes:
        self.stir(b"")
        return self._seed[:size]

    def aes_ecb(self, key: bytes, blocks: bytes) -> bytes:
        return aes_ecb(key, blocks)

    def battery_mv(self) -> int:
        return self.millivolts

    def button_down(self) -> bool:
        return self.pressed

    def set_light(self, on: bool) -> None:
        self.lit = on

    def restart_for_maintenance(self) -> None:
        """It has no REPL to restart into."""
