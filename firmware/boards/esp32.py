"""An ESP32 board as the firmware's hardware."""

import os
import select
import sys
import time

import cryptolib
import machine

from .. import RELEASE_DAY
from ..wire import const
from .ble import BleRadio
from .storage import Card, Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hardware import Disk, Radio, Stream, Uart
    from .profiles import Profile

MAINTENANCE_FLAG = "maintenance"
_UART_BUFFER = const(8192)  # five seconds at 10 Hz, for when the card stalls
_READ_SIZE = const(512)
_AES_ECB = const(1)


class Esp32:
    earliest_day = RELEASE_DAY

    def __init__(self, profile: "Profile") -> None:
        pin = machine.Pin
        self.name, (tx, rx), (sck, mosi, miso, cs), (battery, button, light) = profile
        self.vest_id = machine.unique_id()[:6]
        self.reset_cause = {machine.WDT_RESET: "watchdog", machine.HARD_RESET: "restart"}.get(
            machine.reset_cause(), "power"
        )
        self.gps: Uart = _Uart(tx, rx)
        self.usb: Stream = _Usb()
        self.radio: Radio = BleRadio(self.vest_id)
        card = machine.SDCard(
            slot=2, sck=pin(sck), mosi=pin(mosi), miso=pin(miso), cs=pin(cs), freq=10_000_000
        )
        self.card: Disk = Card("/sd", card)
        self.flash: Disk = Folder("/vest")
        self.flash.mount()
        self._battery = machine.ADC(pin(battery), atten=machine.ADC.ATTN_11DB)
        self._button = pin(button, pin.IN, pin.PULL_UP)
        self._light = pin(light, pin.OUT, value=1)
        self._ticks = time.ticks_ms()
        self._now_ms = 0

    def now_ms(self) -> int:
        ticks = time.ticks_ms()
        self._now_ms += time.ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now_ms

    def random(self, size: int) -> bytes:
        return os.urandom(size)

    def aes_ecb(self, key: bytes, blocks: bytes) -> bytes:
        return cryptolib.aes(key, _AES_ECB).encrypt(blocks)

    def battery_mv(self) -> int:
        return self._battery.read_uv() * 2 // 1000

    def button_down(self) -> bool:
        return not self._button.value()

    def set_light(self, on: bool) -> None:
        self._light.value(not on)

    def restart_for_maintenance(self) -> None:
        self.flash.replace(MAINTENANCE_FLAG, b"")
        machine.reset()


class _Uart:
    def __init__(self, tx: int, rx: int) -> None:
        self._uart = machine.UART(1, 9600, tx=tx, rx=rx, rxbuf=_UART_BUFFER, timeout=0)

    def read(self) -> bytes:
        waiting = self._uart.any()
        return (self._uart.read(min(waiting, _READ_SIZE)) or b"") if waiting else b""

    def write(self, data: bytes) -> int:
        return self._uart.write(data) or 0

    def set_baud(self, baud: int) -> None:
        self._uart.init(baudrate=baud)


class _Usb:
    def __init__(self) -> None:
        console: Any = sys  # the stubs lack the binary streams
        self._in, self._out = console.stdin.buffer, console.stdout.buffer
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def read(self) -> bytes:
        data = b""
        while len(data) < 256 and self._poll.poll(0):
            byte = self._in.read(1)
            if not byte:
                break
            data += byte
        return data

    def write(self, data: bytes) -> int:
        return self._out.write(data) or 0
