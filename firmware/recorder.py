"""Fixes and marks to blocks on the card. While the card is out of order, they wait in memory."""

import struct
from binascii import crc32

from .settings import Settings
from .shelf import log_name
from .wire import const, log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Board

_FLUSH_MS = const(9400)
RETRY_MS = 3000
_BACKLOG_BYTES = const(4320)  # five minutes at 1 Hz
_ENTRY_OVERHEAD = const(48)
_BATCH = const(4)
_ATTEMPTS_PER_FILE = const(3)
NO_ROOM = (28, 13)  # ENOSPC; FAT says EACCES when it cannot add a name

# States of the card.
OK = "ok"
MISSING = "missing"
FULL = "full"
FAILING = "failing"


class Recorder:
    def __init__(self, board: "Board", settings: Settings) -> None:
        self._board = board
        self._settings = settings
        self.card = MISSING
        self.name = ""
        """The file being written, if any."""
        self.lost_blocks = 0
        self._run: log.FixRun | None = None
        self._run_began_ms = 0
        self._backlog: list[bytes] = []  # each a kind, then a payload
        self._recording = 0
        self._sequence = 0
        self._first_day = 0
        self._header = b""
        self._failures = 0
        self._retry_ms = 0

    def add(self, fix: "log.Fix", now_ms: int) -> None:
        if self._run is None or not self._run.add(fix):
            self._end_run()
            self._run = log.FixRun(fix)
            self._run_began_ms = now_ms
        elif self._run.full:
            self._end_run()

    def mark(self, day: int, ms: int) -> None:
        self._queue(log.MARK, log.pack_mark(day, ms))

    def tend(self, now_ms: int) -> None:
        if self._run and now_ms - self._run_began_ms >= _FLUSH_MS:
            self._end_run()
        if self.card != OK:
            if now_ms < self._retry_ms:
                return
            self._mount()
        if self.card != MISSING and self._backlog:
            self._write()
        self._retry_ms = self._board.now_ms() + RETRY_MS

    def flush(self) -> None:
        """Put everything so far on the card, if it works."""
        self._end_run()
        self._retry_ms = 0
        self.tend(self._board.now_ms())

    def close(self) -> None:
        """The next fix starts another recording."""
        self.flush()
        self.name = ""

    def card_failed(self) -> None:
        """Someone else met an error. Mounting again will show what is wrong."""
        if self.card == OK:
            self.card = FAILING

    def _end_run(self) -> None:
        if self._run:
            self._queue(log.FIXES, self._run.payload())
            self._run = None

    def _queue(self, kind: int, payload: bytes) -> None:
        waiting = sum(len(entry) + _ENTRY_OVERHEAD for entry in self._backlog)
        if waiting < _BACKLOG_BYTES:
            self._backlog.append(bytes((kind,)) + payload)
        else:
            self.lost_blocks += 1

    def _mount(self) -> None:
        try:
            self._board.card.mount()
        except OSError:
            self.card = MISSING
        else:
            self.card = OK

    def _write(self) -> None:
        while self._backlog:
            batch = self._backlog[:_BATCH]
            try:
                self._append(batch)
            except OSError as error:
                self._note_failure(error)
                return
            self._failures = 0
            self._sequence += len(batch)
            self._backlog = self._backlog[len(batch) :]

    def _append(self, batch: list[bytes]) -> None:
        day, ms = struct.unpack_from(log.MARK_FORMAT, batch[0], 1)  # fixes start with their time too
        # A vest that is never switched off must still finish its logs, or none could be freed.
        if not self.name or day > self._first_day + 1 or self._sequence + len(batch) > log.MAX_SEQUENCE:
            self._begin(day, ms)
        # Also after a change of card: every file starts with a header.
        blocks = [self._header] if self._board.card.size(self.name) < len(self._header) else []
        for index, entry in enumerate(batch):
            blocks.append(log.pack_block(entry[0], self._recording, self._sequence + index, entry[1:]))
        self._board.card.append(self.name, b"".join(blocks))

    def _begin(self, day: int, ms: int) -> None:
        board, settings = self._board, self._settings
        # The time is mixed in because a board's random numbers are weak while its radio is off.
        self._recording = crc32(board.random(4) + struct.pack("<III", day, ms, self._recording))
        self.name = log_name(board.vest_id, self._recording)
        header = log.pack_header(board.vest_id, settings.rate_hz, settings.label)
        self._header = log.pack_block(log.HEADER, self._recording, 0, header)
        self._sequence = 1
        self._first_day = day

    def _note_failure(self, error: OSError) -> None:
        self.card = FULL if error.errno in NO_ROOM else FAILING
        self._failures += self.card == FAILING
        if self._failures >= _ATTEMPTS_PER_FILE and self._sequence > 1:
            self.name = ""  # the fault may lie in this file's own sectors
