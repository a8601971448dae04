"""The real firmware under CPython, on a board made of memory, behind an in-process serial port."""

from threading import RLock

from touchline.companion.vests.virtual import protocol_vest
from touchline.companion.vests.virtual.board import INDOORS, VirtualBoard
from touchline.firmware.settings import Settings
from touchline.firmware.vest import Vest

__all__ = ["VirtualVest"]

MAX_LABEL_BYTES = 1000
BYTES_PER_STEP = 2048  # well within what the recorder holds between writes


class VirtualVest:
    """A label is always the same vest, and the same sentences are always the same recording."""

    def __init__(self, label: str, nmea: bytes = b"") -> None:
        self.label = label.encode(errors="replace")[:MAX_LABEL_BYTES].decode(errors="ignore")
        self.board = VirtualBoard(self.label)
        self.vest_id = self.board.vest_id.hex()
        Settings(self.board.flash, self.board.vest_id).change({"label": self.label})
        self._firmware = Vest(self.board)
        self._lock = RLock()
        self._cable_lasts_bytes: int | None = None
        self.url = protocol_vest.register(self)
        self.play(nmea)

    def play(self, nmea: bytes) -> None:
        """Let its receiver say these sentences, as fast as the firmware takes them."""
        with self._lock:
            self.board.stir(nmea)
            for start in range(0, len(nmea), BYTES_PER_STEP):
                self.board.gps.incoming += nmea[start : start + BYTES_PER_STEP]
                self._firmware.step()
            # The wearer goes indoors. Saving now keeps the blocks the same whenever a sync comes.
            self.board.gps.incoming += INDOORS
            self._firmware.step()
            self._firmware.recorder.flush()

    def wait(self, seconds: float) -> None:
        """Let time pass on its clock, indoors."""
        with self._lock:
            for _ in range(round(seconds * 10)):
                self.board.advance(100)
                self._firmware.step()

    def press_button(self, seconds: float = 0.1) -> None:
        with self._lock:
            self.board.pressed = True
            self._firmware.step()
            self.wait(seconds)
            self.board.pressed = False
            self._firmware.step()

    def restart(self) -> None:
        """Switch it off and on: what follows is another recording."""
        with self._lock:
            self.board.clock_ms = 0
            self._firmware = Vest(self.board)

    def pull_cable(self, after_bytes: int = 0) -> None:
        self._cable_lasts_bytes = after_bytes

    def plug_in(self) -> None:
        """Also drops whatever it said while nobody listened."""
        with self._lock:
            self._cable_lasts_bytes = None
            self.board.usb.outgoing.clear()

    def exchange(self, sent: bytes) -> bytes:
        """The far end of the serial port: run until the firmware has something to say, or nothing to do."""
        with self._lock:
            if self._cable_lasts_bytes == 0:
                raise OSError("the cable is out")
            usb = self.board.usb
            usb.incoming += sent
            while self._firmware.step() and not usb.outgoing:
                pass
            if not usb.outgoing:
                self.wait(0.1)
            said = bytes(usb.outgoing[: self._cable_lasts_bytes])
            usb.outgoing.clear()
            if self._cable_lasts_bytes is not None:
                self._cable_lasts_bytes -= len(said)
            return said
