"""Vests on USB serial."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import serial
from serial.tools.list_ports import comports

from touchline.companion.vests.transport import LinkLost, VestError

# Espressif's Serial/JTAG port and MicroPython's own on the S3.
# Other ports are not even opened, because opening one resets many boards.
USB_IDS = {(0x303A, 0x1001), (0x303A, 0x4001)}
VIRTUAL_SCHEME = "vest://"

NO_VESTS = "No vest was found. Switch the vests on and plug them in with cables that carry data."


def find_usb() -> list["SerialTransport"]:
    """The ports that may be vests. Other products share these ids, so only listening will tell."""
    return [SerialTransport(port.device) for port in comports() if (port.vid, port.pid) in USB_IDS]


def usb_transports(ports: Iterable[str]) -> list["SerialTransport"]:
    """The ports that were asked for, or else all that may be vests."""
    return [SerialTransport(port) for port in dict.fromkeys(ports)] or find_usb()


class SerialTransport:
    wired = True
    vest_id = None

    def __init__(self, port: str) -> None:
        self.place = port
        self._serial = serial.Serial()

    def open(self) -> None:
        if "://" in self.place and not self.place.startswith(VIRTUAL_SCHEME):
            # pyserial would follow socket:// and the like onto the network.
            raise VestError(
                "this is an address, not a serial port. Give a port such as COM3 or /dev/ttyACM0."
            )
        try:
            self._serial = serial.serial_for_url(
                self.place, baudrate=115_200, timeout=0.1, write_timeout=5, exclusive=True
            )
        except Exception as error:  # a cable pulled just now gives termios.error, which is no OSError
            raise VestError(_why_not_open(error)) from error

    def send(self, data: bytes) -> None:
        with _cable():
            self._serial.write(data)

    def receive(self) -> bytes:
        with _cable():
            return self._serial.read(self._serial.in_waiting or 1)

    def close(self) -> None:
        if self._serial.is_open:
            # In this order: DTR off while RTS is on resets an Espressif chip.
            with suppress(OSError):
                self._serial.rts = False
                self._serial.dtr = False
            with suppress(OSError):
                self._serial.close()


@contextmanager
def _cable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LinkLost("the cable came out, or the vest was switched off. Plug it in again.") from error


def _why_not_open(error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EACCES and sys.platform == "linux":
        return (
            "you may not use this port. Add your account to the `dialout` group "
            "(`sudo usermod -aG dialout $USER`), then log in again."
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return "another program is using this port. Close it and try again."
    return "this port cannot be opened. Check its name and the cable, and that the vest is switched on."
