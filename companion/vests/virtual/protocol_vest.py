"""pyserial's handler for `vest://` URLs. pyserial finds it by this module's name."""

import time
from itertools import count
from typing import TYPE_CHECKING, Protocol
from weakref import WeakValueDictionary

import serial

from touchline.companion.vests.usb import VIRTUAL_SCHEME

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Device(Protocol):
    def exchange(self, sent: bytes) -> bytes: ...


_devices: WeakValueDictionary[str, Device] = WeakValueDictionary()
_numbers = count(1)
serial.protocol_handler_packages.append(__package__)


def register(device: Device) -> str:
    """Its URL, good for as long as the device exists."""
    url = f"{VIRTUAL_SCHEME}{next(_numbers)}"
    _devices[url] = device
    return url


class Serial(serial.SerialBase):
    def open(self) -> None:
        if self.port is None or self.port not in _devices:
            raise serial.SerialException(f"there is no virtual vest at {self.port}")
        self._device = _devices[self.port]
        self._arrived = bytearray(self._device.exchange(b""))
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    @property
    def in_waiting(self) -> int:
        return len(self._arrived)

    def read(self, size: int = 1, /) -> bytes:
        deadline = time.monotonic() + (self.timeout or 0)
        while len(self._arrived) < size:
            self._arrived += (said := self._device.exchange(b""))
            if not said:
                if time.monotonic() >= deadline:
                    break
                time.sleep(0.005)
        data = bytes(self._arrived[:size])
        del self._arrived[:size]
        return data

    def write(self, data: "ReadableBuffer", /) -> int:
        sent = bytes(data)
        self._arrived += self._device.exchange(sent)
        return len(sent)

    def _reconfigure_port(self) -> None:
        """It has no baud rate or control lines to set."""

    _update_rts_state = _update_dtr_state = _reconfigure_port
