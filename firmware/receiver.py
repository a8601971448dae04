"""Finds the receiver, sets it up, and does so again whenever it falls silent. Fixes flow all the while."""

from . import dialects
from .nmea import Parser
from .wire import const
from .wire.protocol import RATES_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .hardware import Uart
    from .wire.log import Fix

BAUDS = (9600, 115_200, 38_400, 57_600, 19_200, 4800)
_LISTEN_MS = const(2200)
_SILENT_MS = const(5000)
_COMMAND_MS = const(120)  # the longest command takes 110 ms at 4800 baud
_BYTES_PER_FIX = const(160)
_SAMPLED_INSTANTS = const(6)


class Receiver:
    def __init__(self, uart: "Uart", earliest_day: int, rate_hz: int) -> None:
        self._uart = uart
        self.parser = Parser(earliest_day)
        self.baud = BAUDS[0]
        self.silent = False
        self.busy = False
        """More may be waiting."""
        self._now_ms = 0
        self._heard_ms = 0
        self._found = False
        self.set_rate(rate_hz)

    def set_rate(self, rate_hz: int) -> None:
        self._wanted_hz = rate_hz
        self.measured_hz = 0
        """What the timestamps show; 0 until they have."""
        self._script = self._run()
        self._resume_ms = 0

    def poll(self, now_ms: int) -> "list[Fix]":
        self._now_ms = now_ms
        good = self.parser.good
        data = self._uart.read()
        self.busy = bool(data)
        fixes = self.parser.feed(data) if data else []
        if self.parser.good != good:
            self._heard_ms = now_ms
            self._found = True
        # The first search gets time to try every baud rate, twice, before it counts as a fault.
        patience_ms = _SILENT_MS if self._found else 2 * len(BAUDS) * (_LISTEN_MS + 2 * _COMMAND_MS)
        if now_ms - self._heard_ms > patience_ms and not self.silent:
            fixes += self.parser.finish()
            self.set_rate(self._wanted_hz)
        self.silent = now_ms - self._heard_ms > patience_ms
        return fixes

    def tend(self) -> None:
        """Take the set-up one step further."""
        if self._now_ms >= self._resume_ms:
            try:
                self._resume_ms = self._now_ms + next(self._script)
            except StopIteration:  # it only ends after an error
                self.set_rate(self._wanted_hz)

    def _run(self) -> "Iterator[int]":
        """Yields how many ms to wait."""
        yield from self._find_baud()
        yield from self._send(dialects.prepare())
        if not self._carries(2 * self._wanted_hz):
            yield from self._send(dialects.raise_baud())
            self.baud = dialects.FAST_BAUD
            yield from self._find_baud()
        # Some receivers top out at 5 Hz and ignore a request for more.
        for rate_hz in reversed(RATES_HZ):
            if rate_hz <= self._wanted_hz and self._carries(rate_hz):
                yield from self._send(dialects.set_period(1000 // rate_hz))
                yield from self._measure()
                if self.measured_hz == rate_hz:
                    break
        settled_hz = self.measured_hz
        while self.measured_hz == settled_hz:
            yield from self._measure()
        self.set_rate(self._wanted_hz)  # it has restarted with its factory settings
        yield 0

    def _carries(self, rate_hz: int) -> bool:
        return rate_hz * _BYTES_PER_FIX * 10 <= self.baud

    def _find_baud(self) -> "Iterator[int]":
        bauds = [self.baud] + [baud for baud in BAUDS if baud != self.baud]
        waking = False
        while True:
            for baud in bauds:
                self.baud = baud
                self._uart.set_baud(baud)
                yield _COMMAND_MS  # what arrived at the rate before proves nothing
                good = self.parser.good
                if waking:
                    yield from self._send(dialects.wake(baud))
                deadline_ms = self._now_ms + _LISTEN_MS
                while self._now_ms < deadline_ms:
                    yield 50
                    if self.parser.good != good:
                        return
            waking = True

    def _send(self, commands: list[bytes]) -> "Iterator[int]":
        while commands:
            self._uart.write(commands.pop(0))  # or the waiting script would hold on to them all
            yield _COMMAND_MS

    def _measure(self) -> "Iterator[int]":
        gaps_ms: list[int] = []
        instants = self.parser.instants + 1
        while len(gaps_ms) < _SAMPLED_INSTANTS:
            yield 50
            if self.parser.instants > instants:
                instants = self.parser.instants
                gaps_ms.append(self.parser.gap_ms)
        gap_ms = sorted(gaps_ms)[_SAMPLED_INSTANTS // 3]  # a lost sentence only ever lengthens a gap
        self.measured_hz = max(1, (1000 + gap_ms // 2) // gap_ms)
