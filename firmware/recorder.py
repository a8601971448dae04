"""Fixes and marks to blocks on the card. While the card is out of order, they wait in memory."""

import struct
from binascii import crc32

from .hardware import Board
from .settings import Settings
from .shelf import log_name
from .wire import log

FLUSH_MS = 9400
RETRY_MS = 3000
BACKLOG_BYTES = 12_000  # twenty minutes at 1 Hz
ATTEMPTS_PER_FILE = 3
ENOSPC = 28

# States of the card.
OK = "ok"
MISSING = "missing"
FULL = "full"
FAILING = "failing"


class Recorder:
    def __init__(self, board: Board, settings: Settings) -> None:
        self._board = board
        self._settings = settings
        self.card = MISSING
        self.name = ""
        """The file being written, if any."""
        self.lost_blocks = 0
        self._run: log.FixRun | None = None
        self._run_began_ms = 0
        self._backlog: list[tuple[int, int, bytes]] = []  # day, kind, payload
        self._backlog_bytes = 0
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
        self._queue(day, log.MARK, log.pack_mark(day, ms))

    def tend(self, now_ms: int) -> None:
        if self._run and now_ms - self._run_began_ms >= FLUSH_MS:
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
            self._queue(self._run.first[0], log.FIXES, self._run.payload())
            self._run = None

    def _queue(self, day: int, kind: int, payload: bytes) -> None:
        self._backlog.append((day, kind, payload))
        self._backlog_bytes += len(payload)
        while self._backlog_bytes > BACKLOG_BYTES or len(self._backlog) > BACKLOG_BYTES // 80:
            self._backlog_bytes -= len(self._backlog.pop(0)[2])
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
            batch = self._backlog[:8]
            try:
                self._append(batch)
            except OSError as error:
                self._note_failure(error)
                return
            self._failures = 0
            self._sequence += len(batch)
            self._backlog_bytes -= sum(len(entry[2]) for entry in batch)
            self._backlog = self._backlog[len(batch) :]

    def _append(self, batch: list[tuple[int, int, bytes]]) -> None:
        day, _, first_payload = batch[0]
        # A vest that is never switched off must still finish its logs, or none could be freed.
        if not self.name or day > self._first_day + 1 or self._sequence + len(batch) > log.MAX_SEQUENCE:
            self._begin(day, first_payload[:6])
        # Also after a change of card: every file starts with a header.
        blocks = [self._header] if self._board.card.size(self.name) < len(self._header) else []
        for index, (_, kind, payload) in enumerate(batch):
            blocks.append(log.pack_block(kind, self._recording, self._sequence + index, payload))
        self._board.card.append(self.name, b"".join(blocks))

    def _begin(self, day: int, packed_time: bytes) -> None:
        board, settings = self._board, self._settings
        # The time is mixed in because a board's random numbers are weak while its radio is off.
        self._recording = crc32(board.random(4) + packed_time + struct.pack("<I", self._recording))
        self.name = log_name(board.vest_id, self._recording)
        header = log.pack_header(board.vest_id, settings.rate_hz, settings.label)
        self._header = log.pack_block(log.HEADER, self._recording, 0, header)
        self._sequence = 1
        self._first_day = day

    def _note_failure(self, error: OSError) -> None:
        self.card = FULL if error.errno == ENOSPC else FAILING
        self._failures += self.card == FAILING
        if self._failures >= ATTEMPTS_PER_FILE and self._sequence > 1:
            self.name = ""  # the fault may lie in this file's own sectors
