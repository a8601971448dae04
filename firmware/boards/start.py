"""From power-on to the endless loop."""

import sys
import time

import machine
import micropython

from ..vest import Vest
from ..wire import const
from .esp32 import MAINTENANCE_FLAG, Esp32
from .profiles import for_machine

_WATCHDOG_MS = const(20_000)  # counting the free space of a large card can take seconds
_MAINTENANCE_MS = const(30_000)
_IDLE_MS = const(10)


def run() -> None:
    machine.freq(80_000_000)
    board = Esp32(for_machine(sys.implementation._machine))
    asked = board.flash.size(MAINTENANCE_FLAG) >= 0
    if asked:
        board.flash.remove(MAINTENANCE_FLAG)
    if asked or board.button_down():
        # Ctrl-C now leads to a REPL with no watchdog. If none comes, the vest records as usual.
        board.set_light(True)
        time.sleep_ms(_MAINTENANCE_MS)
    micropython.kbd_intr(-1)  # on the link, 0x03 is a byte like any other
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    vest = Vest(board)
    while True:
        watchdog.feed()
        if not vest.step():
            time.sleep_ms(_IDLE_MS)
