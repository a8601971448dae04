"""MicroPython's REPL on a board, through mpremote."""

import struct
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport as Mpremote

from touchline.companion.vests.client import connect
from touchline.companion.vests.transport import LinkLost, VestError
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.workshop.bench import Task
from touchline.firmware.wire.frames import Deframer
from touchline.firmware.wire.protocol import MAX_REPLY_FRAME

PROMPT_WITHIN_S = 20.0
KNOCK_S = 0.8
RESTART_S = 0.4
SILENCE_S = 5.0
KNOCK = b"\r\x03\x02"  # stop whatever runs, and leave the raw REPL of an abandoned install
PROMPT = b">>> "
LOST = (TransportError, OSError, struct.error, SyntaxError, ValueError)


@contextmanager
def repl(task: Task) -> Iterator[Any]:
    """Break in, and restart the board afterwards, whatever happened."""
    port = task.patiently(lambda: _reach_prompt(task), PROMPT_WITHIN_S)
    try:
        with _opened(port) as board:
            yield board
    except TransportExecError as error:
        cause = error.error_output.strip().rpartition("\n")[2]
        raise VestError(f"the board reported an error ({cause}). Flash it, erasing everything.") from error
    except LOST as error:
        if isinstance(error, OSError) and str(error.strerror).startswith("/"):  # mpremote names the file
            raise VestError("its flash is full or faulty. Flash it, erasing everything.") from error
        raise LinkLost(
            "it stopped answering part of the way through. Nothing on it is lost. Plug it in, and try again."
        ) from error


def _reach_prompt(task: Task) -> str:
    """Gives the port. mpremote tries only once, but a board that is starting up hears nothing at first."""
    port = task.port()
    heard = _knock(port)
    if PROMPT in heard:
        return port
    if any(Deframer(MAX_REPLY_FRAME).feed(heard)):  # a running vest is deaf to Ctrl-C
        with connect(SerialTransport(port)) as vest:
            if task.is_same(vest.identity.vest_id):
                vest.restart_for_maintenance()
        task.pause(RESTART_S)
    raise VestError("MicroPython does not answer on it. Press its reset button and try again, or flash it.")


def _knock(port: str) -> bytes:
    with closing(SerialTransport(port)) as link:
        link.open()
        link.send(KNOCK)
        heard, deadline = b"", time.monotonic() + KNOCK_S
        while PROMPT not in heard and time.monotonic() < deadline:
            heard += link.receive()
    return heard


@contextmanager
def _opened(port: str) -> Iterator[Any]:
    board = Mpremote(port, timeout=SILENCE_S)
    try:
        board.serial.write_timeout = SILENCE_S
        board.enter_raw_repl(soft_reset=False)
        yield board
    finally:
        with suppress(*LOST):
            board.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")
        with suppress(OSError):
            board.close()
        with suppress(OSError):
            board.serial.close()  # mpremote leaves it open if the cable is out
