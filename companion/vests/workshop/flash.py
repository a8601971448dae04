"""Making a board a vest: MicroPython through esptool, and then the firmware."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import serial
from esptool import FatalError, cmds
from esptool.logger import EsptoolLogger, TemplateLogger

from touchline.companion.vests.transport import VestError
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.workshop.bench import Task, Work
from touchline.companion.vests.workshop.image import Image
from touchline.companion.vests.workshop.update import install
from touchline.firmware import VERSION

BOOTLOADER_WITHIN_S = 10.0
FAILURES = (FatalError, OSError, StopIteration)  # the last is esptool's way to meet a port that has closed

_task: ContextVar[Task] = ContextVar("task")


class _ProgressOnly(TemplateLogger):  # type: ignore[misc]
    """esptool has one logger for all threads. This one prints nothing, and tells each thread's own task."""

    def progress_bar(self, cur_iter: int, total_iters: int, **looks: object) -> None:
        _task.get().say("Writing MicroPython", cur_iter / total_iters)

    def _ignore(self, *values: object, **options: object) -> None:
        pass

    print = note = warning = error = stage = set_verbosity = _ignore


EsptoolLogger().set_logger(_ProgressOnly())


def flashing(image: Image, *, erase: bool = False) -> Work:
    """A vest keeps its label, rate and key, unless `erase` empties the whole flash first."""

    def flash(task: Task) -> str:
        _task.set(task)
        task.say("Connecting")
        with _bootloader(task) as chip:
            if image.chip != chip.CHIP_NAME:
                with suppress(*FAILURES):
                    cmds.reset_chip(chip)
                raise VestError(
                    f"this board is an {chip.CHIP_NAME}, but the image is for the {image.chip}. "
                    "Nothing was written. Choose the image for this board."
                )
            _write(cmds.run_stub(chip), image, erase)
        install(task, vests_only=False)
        return f"flashed with MicroPython {image.version} and firmware {VERSION}."

    return flash


@contextmanager
def _bootloader(task: Task) -> Iterator[Any]:
    # The first try makes an S3 that runs MicroPython leave USB, and come back as its bootloader.
    chip = task.patiently(lambda: _connect(task.port()), BOOTLOADER_WITHIN_S)
    try:
        with chip:
            yield chip
    except FAILURES as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".!") or "no answer"
        raise VestError(
            f"flashing failed ({cause}). The board is unharmed. Check the cable, and flash again."
        ) from error


def _connect(name: str) -> Any:
    with closing(SerialTransport(name)) as trial:
        trial.open()  # says why, if it cannot be opened
    port = serial.serial_for_url(name, exclusive=True, do_not_open=True)
    try:
        port.open()
        return cmds.detect_chip(port, connect_attempts=2)
    except FAILURES as error:
        port.close()
        raise VestError(
            "no bootloader answered. Hold the board's BOOT button, press its reset button, and try again."
        ) from error


def _write(chip: Any, image: Image, erase: bool) -> None:
    # After a lost connection esptool would open the port again by name, which may be another board's by then.
    chip.WRITE_FLASH_ATTEMPTS = 1
    cmds.attach_flash(chip)
    cmds.write_flash(chip, [(0, image.data)], erase_all=erase)  # it verifies what it wrote
    # A board that was put into its bootloader by hand stays there after an ordinary reset over USB.
    with suppress(*FAILURES):
        cmds.reset_chip(chip, "watchdog-reset")
