"""Runs under MicroPython, as `machine`, `bluetooth` and `time`, and then boots the firmware.

On a board those modules are C and take no heap. So this only forwards each call to `world.py`, in the
test's own process. Every reply also brings the clock and the inputs, which saves asking for them.
"""

import gc
import struct
import sys

import vfs

_replies, _requests = open(int(sys.argv[1]), "rb"), open(int(sys.argv[2]), "wb")  # noqa: SIM115


class Chip:
    """Stands for the three modules, and for each object that they make."""

    WDT_RESET, HARD_RESET, IN, OUT, PULL_UP, ATTN_11DB = range(2, 8)
    inputs = (0,) * 7  # result, size of the data, ticks, button, battery, bytes in the UART, interrupt

    def __init__(self, number=0, *args, **options):
        self.number = number
        self.level = None

    def ticks_ms(self):
        return Chip.inputs[2]

    def ticks_diff(self, a, b):
        return (a - b + 2**29) % 2**30 - 2**29

    def sleep_ms(self, ms):
        if call(b"sleep", ms):
            gc.collect()
            call(b"weigh", gc.mem_alloc())

    def freq(self, _):
        call(b"sleep", 0)

    def unique_id(self):
        return bytes.fromhex(sys.argv[3])

    def reset_cause(self):
        return 1

    def reset(self):
        call(b"reset")

    def WDT(self, timeout):
        call(b"watchdog", timeout)
        return self

    def feed(self):
        while Chip.inputs[6]:  # interrupts arrive between steps
            event, a, b = struct.unpack("<HHH", fetch(b"interrupt"))
            Chip.handler(event, (a, b))

    def value(self, level=None):
        if level is not None and level != self.level:
            self.level = level
            call(b"pin", self.number, level)
        return Chip.inputs[3]

    def read_uv(self):
        return Chip.inputs[4]

    def init(self, baudrate):
        pass

    def any(self):
        return Chip.inputs[5]

    def read(self, size):
        return fetch(b"uart_read", size)

    def write(self, data):
        return len(data)

    def readblocks(self, sector, buffer):
        return 0 if call(b"card_read", sector, len(buffer)) and _replies.readinto(buffer) else -5

    def writeblocks(self, sector, buffer):
        return 0 if call(b"card_write", sector, data=buffer) else -5

    def ioctl(self, operation, argument):
        return call(b"card_control", operation)

    def active(self, on):
        call(b"ble_active", on)

    def config(self, gap_name, mtu):
        call(b"ble_config", mtu)

    def irq(self, handler):
        Chip.handler = handler

    def gatts_register_services(self, _):
        return ((21, 23),)

    def gatts_set_buffer(self, _, size, append):
        call(b"ble_buffer", size)

    def gap_advertise(self, _, adv_data, resp_data):
        call(b"ble_advertise", len(adv_data), data=adv_data + resp_data)

    def gap_disconnect(self, peer):
        call(b"ble_disconnect", peer)

    def gatts_read(self, _):
        return fetch(b"ble_read")

    def gatts_notify(self, peer, value, data):
        error = call(b"ble_notify", peer, value, data)
        if error:
            raise OSError(error)


def call(name, a=0, b=0, data=b""):
    _requests.write(struct.pack("<16siii", name, a, b, len(data)))
    if data:
        _requests.write(data)
    Chip.inputs = struct.unpack("<7i", _replies.read(28))
    return Chip.inputs[0]


def fetch(name, a=0):
    call(name, a)
    return _replies.read(Chip.inputs[1]) if Chip.inputs[1] else b""


Chip.Pin = Chip.ADC = Chip.UART = Chip.SDCard = Chip.BLE = Chip.UUID = Chip
sys.modules["machine"] = sys.modules["bluetooth"] = sys.modules["time"] = Chip()
vfs.mount(vfs.VfsPosix(sys.argv[4]), "/vest")
__import__("main")
