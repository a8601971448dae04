"""The same work on many boards at once. One board's failure never holds up another."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

from touchline.companion.vests.client import Vest, connect
from touchline.companion.vests.facts import Identity, Status
from touchline.companion.vests.sync import WIRED_AT_ONCE
from touchline.companion.vests.transport import Cancelled, LinkLost, NotAVest, VestError
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.workshop.plugs import Plug

T = TypeVar("T")
RETRY_S = 0.2


@dataclass(frozen=True)
class Step:
    plug: Plug
    doing: str
    share: float | None = None
    """How much of this step is done, if that is known."""


@dataclass(frozen=True)
class Outcome:
    plug: Plug
    ok: bool
    text: str
    """What happened and what to do, to follow the vest's name."""
    silent: bool = False
    """No vest announced itself, and nothing was sent."""
    identity: Identity | None = None
    status: Status | None = None
    parts: Mapping[str, str | None] = field(default_factory=dict)
    """After a self-test: each part's fault, or None if it passed."""

    @property
    def name(self) -> str:
        return self.identity.label if self.identity else self.plug.port

    @property
    def message(self) -> str:
        return f"{self.name}: {self.text}"


class Task:
    """One board's turn. What it learns of the board goes into the outcome."""

    def __init__(self, plug: Plug, on_step: Callable[[Step], None], cancel: Event) -> None:
        self.plug = plug
        self.identity: Identity | None = None
        self.status: Status | None = None
        self.parts: Mapping[str, str | None] = {}
        self.has_spoken = False
        self._on_step = on_step
        self._cancel = cancel

    def say(self, doing: str, share: float | None = None) -> None:
        self.pause(0)
        self.has_spoken = True
        self._on_step(Step(self.plug, f"{doing}…", share))

    def pause(self, seconds: float) -> None:
        if self._cancel.wait(seconds):
            raise Cancelled("stopped before the end. It is safe to start again.")

    def port(self) -> str:
        port = self.plug.port_now()
        if port is None:
            raise LinkLost("it is no longer plugged in. Check the cable, and try again.")
        return port

    def is_same(self, vest_id: str) -> bool:
        """False if another vest was here earlier."""
        return self.identity is None or self.identity.vest_id == vest_id

    @contextmanager
    def vest(self) -> Iterator[Vest]:
        with connect(SerialTransport(self.port()), cancel=self._cancel) as vest:
            self.identity = vest.identity
            yield vest
            self.identity = vest.identity

    def patiently(self, attempt: Callable[[], T], seconds: float) -> T:
        """Keep trying, as a board that restarts is gone from USB for a while."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                return attempt()
            except VestError:
                self.pause(RETRY_S)
                if time.monotonic() > deadline:
                    raise


Work = Callable[[Task], str]
"""Gives the outcome's text, or raises a VestError."""


def on_each(
    plugs: Sequence[Plug],
    work: Work,
    on_step: Callable[[Step], None] = lambda step: None,
    cancel: Event | None = None,
) -> list[Outcome]:
    """An outcome for each plug, in order. `on_step` is called from worker threads."""
    stop = cancel or Event()

    def run(plug: Plug) -> Outcome:
        task, silent = Task(plug, on_step, stop), False
        try:
            ok, text = True, work(task)
        except VestError as error:
            ok, text, silent = False, str(error), isinstance(error, NotAVest)
        if task.has_spoken:
            on_step(Step(plug, "Done" if ok else "Did not finish", 1))
        return Outcome(plug, ok, text, silent, task.identity, task.status, task.parts)

    with ThreadPoolExecutor(WIRED_AT_ONCE, "bench") as pool:
        try:
            return list(pool.map(run, plugs))
        except BaseException:
            stop.set()
            raise
