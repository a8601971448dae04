"""What the firmware needs of a board. Real boards, virtual vests and tests each fill it in."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Stream:
    """Bytes both ways, without waiting."""

    def read(self) -> bytes:
        raise NotImplementedError

    def write(self, data: bytes) -> int:
        """How many of the bytes were taken."""
        raise NotImplementedError


class Uart(Stream):
    def set_baud(self, baud: int) -> None:
        raise NotImplementedError


class Radio(Stream):
    connection = 0
    """Changes whenever a desktop connects or leaves."""

    def switch(self, on: bool) -> None:
        raise NotImplementedError

    def hang_up(self) -> None:
        """Drop the desktop, if there is one, and advertise again."""
        raise NotImplementedError


class Disk:
    """A flat folder. A write is on the medium when it returns; any failure is an OSError."""

    def mount(self) -> None:
        """Start afresh, as after the card was changed."""
        raise NotImplementedError

    def entries(self) -> "Iterator[tuple[str, int]]":
        """Names and sizes."""
        raise NotImplementedError

    def size(self, name: str) -> int:
        """-1 if there is no such file."""
        raise NotImplementedError

    def read(self, name: str, offset: int, size: int) -> bytes:
        raise NotImplementedError

    def append(self, name: str, data: bytes) -> None:
        raise NotImplementedError

    def overwrite(self, name: str, offset: int, data: bytes) -> None:
        raise NotImplementedError

    def replace(self, name: str, data: bytes) -> None:
        """Write a whole file. In the board's flash, that is all or nothing."""
        raise NotImplementedError

    def remove(self, name: str) -> None:
        raise NotImplementedError

    def space_kb(self) -> tuple[int, int]:
        """Free and total."""
        raise NotImplementedError


class Board:
    name: str
    vest_id: bytes
    """Six bytes."""
    reset_cause = "power"
    earliest_day = 10_957
    """Days since 1970. A receiver that reports an earlier date has missed a GPS week rollover."""

    gps: Uart
    usb: Stream
    radio: Radio
    card: Disk
    flash: Disk

    def now_ms(self) -> int:
        """Since power-on. It never wraps."""
        raise NotImplementedError

    def random(self, size: int) -> bytes:
        raise NotImplementedError

    def aes_ecb(self, key: bytes, blocks: bytes) -> bytes:
        raise NotImplementedError

    def battery_mv(self) -> int:
        raise NotImplementedError

    def button_down(self) -> bool:
        raise NotImplementedError

    def set_light(self, on: bool) -> None:
        raise NotImplementedError

    def restart_for_maintenance(self) -> None:
        raise NotImplementedError
