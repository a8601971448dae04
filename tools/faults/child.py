"""Running steps in a forked process that meets a fault.

The parent must read no text file itself: that starts the threads of polars, which a fork leaves hanging.
"""

import faulthandler
import os
import resource
import signal
import sqlite3
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import polars  # noqa: F401 - once here, and not in every child

from tools.faults.operations import Step
from touchline.core.errors import TouchlineError

FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir"}
NOBODY = 65534
HUNG_S = 120


class Failure(Exception):
    """A promise was broken."""


@dataclass(frozen=True)
class Ending:
    confirmed: int
    """How many steps returned."""
    points: int
    """File operations and SQL statements, if it ran to the end."""
    seconds: float
    crash: str
    """The traceback of any error that was not written for a person."""
    refusal: str


@dataclass(frozen=True)
class Fault:
    strike: Callable[[], object] = lambda: None
    at_point: int = 0
    """Before that file operation or SQL statement, counted from 0."""


def kill() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def kill_in(seconds: float) -> None:
    """The signal has no handler, so it ends the process wherever it is, even inside SQLite's commit."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-6))


def fill_disk(room_bytes: int) -> None:
    """The kernel then cuts short or refuses every write past that size of file."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, room_bytes))


def give_up_root() -> None:
    """Root may write to a folder whatever its permissions."""
    if os.getuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def complete(steps: Sequence[Step], place: Path) -> Ending:
    ending = run(steps, place, Fault())
    if ending.confirmed < len(steps):
        raise Failure(f"it failed with no fault in its way. {ending.crash}{ending.refusal}")
    return ending


def run(steps: Sequence[Step], place: Path, fault: Fault) -> Ending:
    return start(steps, place, fault)()


def start(steps: Sequence[Step], place: Path, fault: Fault) -> Callable[[], Ending]:
    """Gives the way to wait for it."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            faulthandler.dump_traceback_later(HUNG_S, exit=True)
            _work(steps, place, fault, lambda line: os.write(writer, f"{line}\n".encode()))
        finally:
            os._exit(0)
    os.close(writer)
    return partial(_wait, child, reader)


def _wait(child: int, reader: int) -> Ending:
    with open(reader) as pipe:
        said = pipe.read()
    os.waitpid(child, 0)
    said, _, refusal = said.partition("refusal\n")
    report, _, crash = said.partition("crash\n")
    points, _, seconds = report.partition("end ")[2].partition(" ")
    return Ending(report.count("confirmed"), int(points or 0), float(seconds or 0), crash, refusal)


def _work(steps: Sequence[Step], place: Path, fault: Fault, say: Callable[[str], object]) -> None:
    points, connect, fsync, start_s = count(), sqlite3.connect, os.fsync, time.monotonic()

    def point(statement: str = "") -> None:
        if not statement.startswith(("PRAGMA", "--")) and next(points) == fault.at_point:
            fault.strike()

    def traced(*arguments: Any, **options: Any) -> sqlite3.Connection:
        connection: sqlite3.Connection = connect(*arguments, **options)
        if arguments[0] != ":memory:":
            connection.set_trace_callback(point)
        return connection

    def flush(descriptor: int) -> None:
        point()
        fsync(descriptor)

    sqlite3.connect, os.fsync = traced, flush  # type: ignore[assignment]
    if fault.at_point == 0:
        point()
    sys.addaudithook(lambda event, arguments: point() if event in FILE_EVENTS else None)
    try:
        for step in steps:
            step(place)
            say("confirmed")
        say(f"end {next(points)} {time.monotonic() - start_s}")
    except TouchlineError as error:
        say(f"refusal\n{error}")
    except BaseException:
        say(f"crash\n{traceback.format_exc()}")
