"""Runs under MicroPython, and starts as a XIAO does: mount littlefs, run main.py, and leave a REPL.

The hardware runs in real time. A reset ends the process, and `hub.py` starts another.
"""

import json
import os
import select
import sys
import time

import ffi
import micropython
import vfs

SECTOR, FILES_AT = 4096, 0x200000
plan = json.loads(os.getenv("PLAN"))
libc = ffi.open(None)
console = select.poll()
console.register(sys.stdin, select.POLLIN)


class Blocks:
    def __init__(self, path, start, size):
        self.file, self.start, self.size = open(path, "r+b"), start, size  # noqa: SIM115
        self.count = (self.file.seek(0, 2) - start) // size

    def readblocks(self, block, buffer, offset=0):
        self.file.seek(self.start + block * self.size + offset)
        self.file.readinto(buffer)
        return 0

    def writeblocks(self, block, data, offset=0):
        self.file.seek(self.start + block * self.size + offset)
        cut = self.start and plan["writes_left"] == 0
        plan["writes_left"] -= bool(self.start)
        self.file.write(data[: len(data) // 2] if cut else data)
        if cut:
            libc.func("v", "_exit", "i")(1)
        return 0

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * self.size)
        return {4: self.count, 5: self.size}.get(operation, 0)


class Hardware:
    """Stands for `machine`, `bluetooth`, `time`, `micropython` and `flashbdev`, and all that they make."""

    WDT_RESET, HARD_RESET, IN, OUT, PULL_UP, ATTN_11DB = range(2, 8)
    bdev = Blocks(plan["flash"], FILES_AT, SECTOR)
    card = Blocks(plan["card"], 0, 512)
    sentences = plan["nmea"].encode()
    interruptible = True

    def __init__(self, *args, **options):
        pass

    def __getattr__(self, name):
        return getattr(time, name, None) or getattr(micropython, name, None) or Hardware

    def kbd_intr(self, character):
        Hardware.interruptible = character == 3

    def sleep_ms(self, ms):
        if not Hardware.interruptible:
            return time.sleep_ms(ms)
        while console.poll(ms):
            if sys.stdin.buffer.read(1) == b"\x03":
                raise KeyboardInterrupt
        return None

    def reset(self):
        libc.func("v", "_exit", "i")(0)

    def WDT(self, timeout):
        self.feed()
        return self

    def feed(self):
        libc.func("i", "alarm", "i")(plan["watchdog_s"])

    def unique_id(self):
        return bytes.fromhex(plan["id"])

    def reset_cause(self):
        return 1

    def SDCard(self, **pins):
        return Hardware.card

    def value(self, level=None):
        return 1

    def read_uv(self):
        return 2_000_000

    def any(self):
        return len(Hardware.sentences)

    def read(self, size):
        said, Hardware.sentences = Hardware.sentences[:size], Hardware.sentences[size:]
        return said

    def write(self, data):
        return len(data)

    def gatts_register_services(self, services):
        return ((1, 2),)


class System:
    """`sys`, but for the chip's name and the version."""

    class implementation:
        _machine, version, _mpy = plan["machine"], tuple(plan["version"]), plan["mpy"]

    def __getattr__(self, name):
        return getattr(real_sys, name)


def installed():
    """For tests that look around: the folder that main.py starts the firmware from."""
    with open("/main.py") as main:
        return main.readline().split("'")[1] + "/firmware"


def start():
    modules = sys.modules
    for name in ("machine", "bluetooth", "time", "micropython", "flashbdev"):
        modules[name] = Hardware()
    modules["sys"] = System()
    sys.path[:] = ["", ".frozen", "/lib"]
    vfs.umount("/")
    try:
        first = bytearray(SECTOR)
        Hardware.bdev.readblocks(0, first)
        Hardware.bdev.readblocks(1, second := bytearray(SECTOR))
        if first == second == b"\xff" * SECTOR:
            vfs.VfsLfs2.mkfs(Hardware.bdev)
        vfs.mount(vfs.VfsLfs2(Hardware.bdev), "/")
        if plan["runs_main"]:
            with open("/main.py") as main:
                exec(main.read(), {"__name__": "__main__"})
    except (OSError, KeyboardInterrupt):
        pass


real_sys = sys
start()
