"""What the firmware needs of a board. Only type checkers import this, so it costs the board nothing."""

from collections.abc import Iterator
from typing import Protocol


class Stream(Protocol):
    """Bytes both ways, without waiting."""

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> int:
        """How many of the bytes were taken."""


class Uart(Stream, Protocol):
    def set_baud(self, baud: int) -> None: ...


class Radio(Stream, Protocol):
    connection: int
    """Changes whenever a desktop connects or leaves."""

    def switch(self, on: bool) -> None: ...

    def hang_up(self) -> None:
        """Drop the desktop, if there is one, and advertise again."""


class Disk(Protocol):
    """A flat folder. A write is on the medium when it returns; any failure is an OSError."""

    def mount(self) -> None:
        """Start afresh, as after the card was changed."""

    def entries(self) -> Iterator[tuple[str, int]]:
        """Names and sizes."""

    def size(self, name: str) -> int:
        """-1 if there is no such file."""

    def read(self, name: str, offset: int, size: int) -> bytes: ...

    def append(self, name: str, data: bytes) -> None: ...

    def overwrite(self, name: str, offset: int, data: bytes) -> None: ...

    def replace(self, name: str, data: bytes) -> None:
        """Write a whole file. In the board's flash, that is all or nothing."""

    def remove(self, name: str) -> None: ...

    def space_kb(self) -> tuple[int, int]:
        """Free and total."""


class Board(Protocol):
    name: str
    vest_id: bytes
    """Six bytes."""
    reset_cause: str
    earliest_day: int
    """Days since 1970. A receiver that reports an earlier date has missed a GPS week rollover."""

    gps: Uart
    usb: Stream
    radio: Radio
    card: Disk
    flash: Disk

    def now_ms(self) -> int:
        """Since power-on. It never wraps."""

    def random(self, size: int) -> bytes: ...

    def aes_ecb(self, key: bytes, blocks: bytes) -> bytes: ...

    def battery_mv(self) -> int: ...

    def button_down(self) -> bool: ...

    def set_light(self, on: bool) -> None: ...

    def restart_for_maintenance(self) -> None: ...
