"""An ESP32's serial bootloader and esptool's stub, as far as flashing needs them, and images to flash."""

import random
import struct
import zlib
from functools import reduce
from hashlib import md5, sha256
from operator import xor

CHIP_IDS = {"ESP32": 0, "ESP32-C3": 5, "ESP32-S3": 9, "ESP32-C6": 13}
FLASH_BYTES = 4 * 2**20
FLASH_ID = 0x1640EF  # a 4 MB part
SPI_RESULT_REGISTER = 0x60002058
WATCHDOG_REGISTERS = (0x60008090, 0x60008098)


def micropython_image(chip="ESP32-C3", banner=b"MicroPython v1.29.0 on 2026-08-29"):
    """Laid out as a release is. Its code is noise."""

    def program(code):
        head = struct.pack("<4BI4BHBHH4xB", 0xE9, 1, 2, 0x20, 0, 0xEE, 0, 0, 0, CHIP_IDS[chip], 0, 0, 0, 1)
        body = head + struct.pack("<II", 0x3FC80000, len(code)) + code
        body += bytes(15 - len(body) % 16) + bytes([reduce(xor, code, 0xEF)])
        return body + sha256(body).digest()

    code = banner.ljust(64, b"\0") + random.Random(0).randbytes(20_000) + bytes(20_000)
    start = program(bytes(256)).ljust(0x8000, b"\xff") + b"\xaa\x50"
    return start.ljust(0x10000, b"\xff") + program(code)


class Rom:
    def __init__(self, chip, flash, *, flips_a_bit=False):
        self.chip, self.flash, self.flips_a_bit = chip, flash, flips_a_bit
        self.stub = self.restarting = False
        self._held = b""

    def feed(self, data):
        *frames, self._held = (self._held + data).split(b"\xc0")
        packets = (frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb") for frame in frames)
        return b"".join(self._answer(one[1], one[8:]) for one in packets if len(one) >= 8 and not one[0])

    def _answer(self, command, body):
        words = struct.unpack("<4I", body[:16].ljust(16, b"\0"))
        if command == 0x08:
            return self._reply(command, value=not self.stub) * 8
        if command == 0x14:
            return self._reply(command, struct.pack("<12xII", CHIP_IDS[self.chip], 0))
        if command == 0x0A:
            return self._reply(command, value=FLASH_ID if words[0] == SPI_RESULT_REGISTER else 0)
        if command == 0x13:
            self.flash.seek(words[0])
            return self._reply(command, md5(self.flash.read(words[1])).digest())
        if command == 0x06:
            self.stub = True
            return self._reply(command) + b"\xc0OHAI\xc0"
        if command == 0x09:
            self.restarting |= words[0] in WATCHDOG_REGISTERS and words[1] >> 31 == 1
        elif command == 0xD0:
            self.flash.seek(0)
            self.flash.write(b"\xff" * FLASH_BYTES)
        elif command == 0x10:
            self._inflater = zlib.decompressobj()
            self.flash.seek(words[3])
        elif command == 0x11:
            data = self._inflater.decompress(body[16:])
            self.flash.write(data[:-1] + bytes([data[-1] ^ self.flips_a_bit]))
        return self._reply(command)

    def _reply(self, command, data=b"", value=0):
        data += bytes(2 if self.stub else 4)
        packet = struct.pack("<BBHI", 1, command, len(data), value) + data
        return b"\xc0" + packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"
