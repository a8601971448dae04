"""A USB hub of fake XIAO boards. Each is a bootloader or the real interpreter, behind a pty.

As on real USB, a board that restarts leaves, and comes back under another port name.
"""

import json
import os
import select
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from serial.tools.list_ports_common import ListPortInfo

from tests.companion.vests.workshop.rom import FLASH_BYTES, Rom
from tests.rig.board import program

BOOT = Path(__file__).with_name("boot.py")


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, "the board never got there"
        time.sleep(0.01)


class Board:
    """`like` is a flash to start from. Further keyword arguments change the plan that `boot.py` reads."""

    def __init__(self, folder, number, chip="ESP32-C3", like=None, flips_a_bit=False, **plan):
        folder.mkdir()
        self.number, self.chip, self.flips_a_bit = number, chip, flips_a_bit
        self.vest_id = f"a0b1c2d3e4{number:02x}"
        self.flash, self.card = folder / "flash.bin", folder / "card.img"
        self.flash.write_bytes(b"\xff" * FLASH_BYTES)
        if like:
            shutil.copy(like, self.flash)
        subprocess.run([program("mkfs.vfat"), "-C", self.card, "4000"], check=True, capture_output=True)
        self.plan = {
            "id": self.vest_id,
            "flash": str(self.flash),
            "card": str(self.card),
            "machine": f"Seeed XIAO with {chip.replace('-', '')}",
            "version": (1, 29, 0),
            "mpy": 6,
            "nmea": "",
            "watchdog_s": 60,
            "writes_left": -1,
            "runs_main": True,
        } | plan
        self.port = self._thread = None
        self.received = b""
        self.starts = 0
        self.cable_lasts_bytes = None
        self.garbles = (b"", b"")
        self._on = False
        self._old_ports = ExitStack()  # kept open, so that their names go to nobody else

    def switch_on(self, *, bootloader=False):
        self.switch_off()
        self._on = True
        self._thread = Thread(target=self._run, args=(bootloader,))
        self._thread.start()
        wait_until(lambda: self.port)
        return self

    def switch_off(self):
        self._on = False
        if self._thread:
            self._thread.join()
        self._old_ports.close()

    def plug_in(self):
        self.cable_lasts_bytes = None
        wait_until(lambda: self.port)

    def evaluate(self, expression, setup="", **plan):
        """On its flash as it is now, without running main.py. None if the power went first."""
        script = f"{BOOT.read_text()}\n{setup}\nprint(repr({expression}))"
        done = subprocess.run(
            [program("micropython"), "-c", script],
            env=self._environment(plan | {"runs_main": False}),
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
        return eval(done.stdout) if done.stdout else None

    def _environment(self, changes=()):
        return {"PLAN": json.dumps(self.plan | dict(changes))}

    def _run(self, bootloader):
        while self._on:
            self.starts += 1
            with self.flash.open("r+b", 0) as flash:
                if bootloader or flash.read(1) != b"\xe9":
                    self._be_rom(Rom(self.chip, flash, flips_a_bit=self.flips_a_bit))
                else:
                    self._be_micropython()
            bootloader = False
            self._leave_usb()

    def _be_rom(self, rom):
        while self._on and not rom.restarting:
            self._say(rom.feed(self._listen()))

    def _be_micropython(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            [program("micropython"), "-i", BOOT], env=self._environment(), bufsize=0, **pipes
        ) as process:
            self.plan["nmea"] = ""
            os.set_blocking(process.stdout.fileno(), False)
            with suppress(BrokenPipeError):
                while self._on and (said := process.stdout.read(65536)) != b"":
                    self._say(said or b"")
                    process.stdin.write(self._listen(process.stdout))
            process.kill()

    def _listen(self, *others):
        if self.cable_lasts_bytes == 0:
            self._leave_usb()
        elif not self.port:
            self._join_usb()
        ends = [self._usb] if self.port else []
        if not set(ends) & set(select.select([*ends, *others], [], [], 0.02)[0]):
            return b""
        data = os.read(self._usb, 65536)[: self.cable_lasts_bytes]
        self.received += data
        if self.cable_lasts_bytes:
            self.cable_lasts_bytes -= len(data)
        return data.replace(*self.garbles)

    def _say(self, data):
        if self.port and data:
            with suppress(BlockingIOError):  # a board does not wait for a desktop that is not reading
                os.write(self._usb, data)

    def _join_usb(self):
        import tty

        self._usb, desktop_end = os.openpty()
        self._old_ports.callback(os.close, desktop_end)
        tty.setraw(desktop_end)
        os.set_blocking(self._usb, False)
        self.port = os.ttyname(desktop_end)

    def _leave_usb(self):
        if self.port:
            self.port = None
            os.close(self._usb)


class Hub:
    def __init__(self, folder):
        self.folder, self.boards = folder, []

    def add(self, **options):
        number = len(self.boards) + 1
        self.boards.append(Board(self.folder / f"board-{number}", number, **options))
        return self.boards[-1]

    def comports(self):
        found = []
        for board in self.boards:
            if port := board.port:
                found.append(info := ListPortInfo(port, skip_link_detection=True))
                info.vid, info.pid, info.location = 0x303A, 0x1001, f"1-{board.number}:1.{board.starts % 2}"
        return found

    def close(self):
        for board in self.boards:
            board.switch_off()
