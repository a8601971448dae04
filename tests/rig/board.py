"""The desktop's side of the rig: compile the firmware, make a card, and switch a vest on."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import pytest

from tests.rig.world import World

ROOT = Path(__file__).parents[2]
HEAP = "96k"


def program(name):
    """Its path. Without it a test is skipped, except in CI, where everything must run."""
    folders = (os.environ.get("PATH", ""), str(ROOT / ".tools/micropython/bin"), "/usr/sbin", "/sbin")
    found = shutil.which(name, path=os.pathsep.join(folders))
    if sys.platform == "win32":
        pytest.skip("the rig needs a pty, which Windows lacks")
    if not found and os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"{name} is not on PATH, and CI must run this test")
    return found or pytest.skip(f"needs {name}; `python tools/run.py check` installs it")


def compile_firmware(folder):
    """Lay out `folder` as a board's flash, with `chip.py` beside the firmware, all as .mpy.

    Line numbers and file names are left out. With this interpreter's 64-bit words the heap is tight, and
    its table of names doubles, by 7 kB, at about 630 of them.
    """
    targets = {source: source.relative_to(ROOT) for source in (ROOT / "firmware").rglob("*.py")}
    at_the_top = [ROOT / "firmware/boards/main.py", ROOT / "tests/rig/chip.py"]
    for source, target in (targets | {source: Path(source.name) for source in at_the_top}).items():
        compiled = folder / target.with_suffix(".mpy")
        compiled.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([program("mpy-cross"), "-O3", "-s", "", "-o", compiled, source], check=True)
    return folder


class RigVest:
    """A board with its flash and a FAT card. Keyword arguments set the fields of its `World`."""

    def __init__(self, code, folder, label="vest-01", *, card_kb=34_000, fat=32, rate_hz=1):
        self.code, self.folder = code, folder
        self.vest_id = sha256(label.encode()).hexdigest()[:12]
        self.card, self.flash = folder / "card.img", folder / "flash"
        self.flash.mkdir(parents=True)
        (self.flash / "settings.json").write_text(json.dumps({"label": label, "rate_hz": rate_hz}))
        mkfs = [program("mkfs.vfat"), "-C", "-F", str(fat), "-s", "1", self.card, str(card_kb)]
        subprocess.run(mkfs, check=True, capture_output=True)

    def run(self, instants, *, usb_input=b"", expect_traceback=False, **plan):
        """From power-on until just after the receiver's last instant. Returns the world as it was left."""
        usb = self.folder / "usb"
        usb.write_bytes(usb_input)
        with usb.open("rb") as stdin, (self.folder / "console").open("w+b") as stdout:
            with self._switched_on(instants, plan, stdin, stdout) as (world, running):
                running.result()
            stdout.seek(0)
            assert (b"Traceback" in (console := stdout.read())) == expect_traceback, console[-1500:]
        return world

    @contextmanager
    def plugged_in(self, instants, **plan):
        """Play the instants, then go on in real time, as `self.world`. Yields its serial port, a pty."""
        import tty

        board_end, desktop_end = os.openpty()
        with open(board_end, "r+b", 0) as usb, open(desktop_end, "r+b", 0):
            tty.setraw(desktop_end)
            os.set_blocking(board_end, False)  # a board does not wait for a desktop that is not reading
            with self._switched_on(instants, plan | {"serve": True}, usb, usb) as (self.world, _):
                self.world.serving.wait()
                yield os.ttyname(desktop_end)

    def files(self):
        """What a PC finds on the card, by name."""
        copies = self.folder / "copies"
        shutil.rmtree(copies, ignore_errors=True)
        copies.mkdir()
        subprocess.run([program("mcopy"), "-i", self.card, "::*.tlog", copies], capture_output=True)
        return {path.name: path.read_bytes() for path in copies.iterdir()}

    @contextmanager
    def _switched_on(self, instants, plan, stdin, stdout):
        instants = list(instants)
        until_ms = len(instants) * plan.get("gps_period_ms", 1000) + 12_000
        (chip_reads, replies), (requests, chip_writes) = os.pipe(), os.pipe()
        arguments = [str(chip_reads), str(chip_writes), self.vest_id, self.flash]
        process = subprocess.Popen(
            [program("micropython"), "-X", f"heapsize={HEAP}", "-m", "chip", *arguments],
            stdin=stdin,
            stdout=stdout,
            stderr=stdout,
            pass_fds=(chip_reads, chip_writes),
            cwd=self.code,
            env={"MICROPYPATH": ":.frozen"},
        )
        os.close(chip_reads)
        os.close(chip_writes)
        with self.card.open("r+b") as card, open(requests, "rb") as asked, ThreadPoolExecutor(1) as thread:
            world = World(card, instants, **{"until_ms": until_ms} | plan)
            running = thread.submit(world.run, asked, replies)
            try:
                yield world, running
            finally:
                process.kill()  # no `finally` of the firmware's runs, as none does when the power goes
                process.wait()
        os.close(replies)
        running.result()
