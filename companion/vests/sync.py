"""Pull what is new from many vests at once. Every step is safe to interrupt and to repeat."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from threading import Event

from touchline.companion.vests.client import NO_HOME, Vest, connect
from touchline.companion.vests.clock import note_clock
from touchline.companion.vests.facts import Identity, Status, VestLog
from touchline.companion.vests.link import Refused
from touchline.companion.vests.transport import Cancelled, LinkLost, NotAVest, Transport, VestError
from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database
from touchline.core.library.keys import Keyring, has_handed_out, has_squad, keyring
from touchline.core.library.raw.logs import LogStore, Pulled, plain_label
from touchline.firmware.wire import protocol
from touchline.firmware.wire.log import find_blocks

WIRED_AT_ONCE = 64
WIRELESS_AT_ONCE = 4  # laptops' adapters hold few connections
WIRELESS_ATTEMPTS = 3
ADVERTISES_AGAIN_S = 0.5  # until then, a vest whose link dropped cannot be connected to
SAVE_EVERY = 256 * 1024
MAX_LOG_SIZE = 64 * 2**20  # twice what a vest writes to one log: beyond it, the directory is damaged
REPORT_EVERY_S = 0.05

ANOTHER_HOME = (
    "Another library is its home, so this sync frees nothing on it. "
    "If this library should be, run `touchline key adopt`."
)
ERASURE_WAITS = (
    "It still holds a log with an erased player's data. Sync it again indoors, "
    "and first with its home library if that is another."
)


class Result(StrEnum):
    SYNCED = "synced"
    FAILED = "failed"
    CANCELLED = "cancelled"
    NOT_A_VEST = "not a vest"


@dataclass(frozen=True)
class Outcome:
    place: str
    result: Result
    vest_id: str | None
    label: str | None
    new_bytes: int
    message: str
    """A whole sentence that names the vest."""
    notes: tuple[str, ...] = ()
    """What needs attention, such as a low battery."""
    status: Status | None = None


@dataclass(frozen=True)
class Progress:
    place: str
    vest_id: str | None
    label: str | None
    done_bytes: int
    total_bytes: int
    outcome: Outcome | None = None
    """Set in the last event of each place."""


def sync(
    database: Database,
    transports: Iterable[Transport],
    *,
    on_progress: Callable[[Progress], None] | None = None,
    cancel: Event | None = None,
) -> list[Outcome]:
    """One outcome for each transport, USB first. A vest that USB has synced is left out over Bluetooth.

    `on_progress` is called from worker threads.
    """
    keys, cancel = keyring(database), cancel or Event()
    transports = list(transports)
    outcomes: list[Outcome] = []
    for wired, at_once in ((True, WIRED_AT_ONCE), (False, WIRELESS_AT_ONCE)):
        synced = {outcome.vest_id for outcome in outcomes if outcome.result is Result.SYNCED and not wired}
        pulls = [
            _Pull(transport, database, keys, cancel, on_progress)
            for transport in transports
            if transport.wired == wired and transport.vest_id not in synced
        ]
        with ThreadPoolExecutor(at_once, "sync") as pool:
            try:
                outcomes += pool.map(_Pull.run, pulls)
            except BaseException:
                cancel.set()  # or Ctrl-C would wait for every pull to finish
                raise
    return outcomes


class _Pull:
    """One vest's sync."""

    def __init__(
        self,
        transport: Transport,
        database: Database,
        keys: Keyring,
        cancel: Event,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self._transport = transport
        self._database = database
        self._store = LogStore(database)
        self._keys = keys
        self._cancel = cancel
        self._on_progress = on_progress
        self._identity: Identity | None = None
        self._status: Status | None = None
        self._new_bytes = self._done_bytes = self._total_bytes = 0
        self._reported_s = 0.0
        self._erasure_waits = False

    def run(self) -> Outcome:
        try:
            self._pull_with_retries()
            result, text = Result.SYNCED, "synced." if self._new_bytes else "nothing new."
        except NotAVest as error:
            result, text = Result.NOT_A_VEST, str(error)
        except Cancelled as error:
            result, text = Result.CANCELLED, f"{error} The next sync goes on from there."
        except LinkLost as error:
            result, text = Result.FAILED, f"{error} Nothing is lost: the next sync goes on from there."
        except TouchlineError as error:
            result, text = Result.FAILED, str(error)
        place, (vest_id, label) = self._transport.place, self._names()
        message = f"{label or place}: {text}"
        outcome = Outcome(
            place, result, vest_id, label, self._new_bytes, message, self._notes(), self._status
        )
        self._report(outcome)
        return outcome

    def _pull_with_retries(self) -> None:
        """Radio links drop, so they are tried again for as long as that gets anywhere."""
        fruitless = 0
        while True:
            before = self._new_bytes
            try:
                return self._pull()
            except LinkLost:
                fruitless = 0 if self._new_bytes > before else fruitless + 1
                if self._transport.wired or fruitless == WIRELESS_ATTEMPTS:
                    raise
                self._cancel.wait(ADVERTISES_AGAIN_S)

    def _pull(self) -> None:
        if self._cancel.is_set():
            raise Cancelled("stopped before the start.")
        with connect(self._transport, cancel=self._cancel) as vest:
            self._identity = vest.identity
            self._report()
            if not self._transport.wired:
                vest.unlock(self._keys)
            self._status = vest.status()
            note_clock(self._database, vest.identity, self._status)
            if self._transport.wired and self._status.home in (None, NO_HOME.hex()):
                self._settle_in(vest)
                self._status = vest.status()
            if self._store.label_is_erased(vest.identity.vest_id):
                vest.configure(label=plain_label(vest.identity.vest_id))
                self._store.note_relabelled(vest.identity.vest_id)
            self._identity = identity = vest.identity
            self._store.note_vest(identity.vest_id, identity.label)
            health = identity.firmware, self._status.battery_mv, self._status.card_free_kb
            self._store.note_health(identity.vest_id, *health)
            self._pull_logs(vest)
            self._store.note_vest(identity.vest_id, identity.label, time.time())

    def _settle_in(self, vest: Vest) -> None:
        """A vest frees what its home has verified, so a laptop that merely met it first must not be that."""
        if has_handed_out(self._database, vest.identity.vest_id):
            vest.set_key(self._keys, replace=True)
        elif vest.identity.key_id is None or (has_squad(self._database) and not vest.key_in(self._keys)):
            vest.set_key(self._keys, replace=True, home=False)

    def _delete_erased(self, vest: Vest, logs: list[VestLog]) -> None:
        """Logs with an erased player's time go whole, once the library that needs the rest has it."""
        self._erasure_waits = False
        for log in logs:
            if not self._store.erased_from(log.vest_id, log.recording_id):
                continue
            pulled = self._store.pulled(log.vest_id, log.recording_id)
            if pulled.size != log.size or (self._has_another_home() and not log.verified_at_home):
                self._erasure_waits = True
                continue
            try:
                vest.delete(log, pulled.crc)  # which the vest refuses if the log has grown meanwhile
            except Refused:
                self._erasure_waits = True

    def _has_another_home(self) -> bool:
        homes = (None, NO_HOME.hex(), self._keys.library_id.hex())
        return self._status is not None and self._status.home not in homes

    def _pull_logs(self, vest: Vest) -> None:
        # Today's log first: at half time it is the one that matters.
        logs = sorted(vest.logs(), key=lambda log: not log.recording)
        starts = [self._store.pulled(log.vest_id, log.recording_id) for log in logs]
        missing = sum(max(log.size - start.size, 0) for log, start in zip(logs, starts, strict=True))
        self._total_bytes = self._done_bytes + missing
        refusals = []
        for log, start in zip(logs, starts, strict=True):
            try:
                if start.size != log.size or not log.verified_at_home:
                    self._pull_log(vest, log, start)
            except Refused as refusal:  # one unreadable log must not hold back the others
                if refusal.reason != protocol.NO_SUCH_LOG:  # the vest has just freed it
                    refusals.append(refusal)
        self._delete_erased(vest, logs)
        if refusals:
            raise refusals[0]

    def _pull_log(self, vest: Vest, log: VestLog, start: Pulled) -> None:
        if log.size > MAX_LOG_SIZE:
            raise Refused(protocol.STORAGE)
        for resume in (start, Pulled()):
            self._fetch(vest, log, resume)
            pulled = self._store.pulled(log.vest_id, log.recording_id)  # which reads the copy back from disk
            if pulled.size == log.size and vest.verify(log, pulled.crc, self._keys.library_id):
                return
            self._total_bytes += log.size
        raise Refused(protocol.STORAGE)

    def _fetch(self, vest: Vest, log: VestLog, pulled: Pulled) -> None:
        held = bytearray()

        def save(size: int) -> None:
            nonlocal pulled
            data = bytes(held[:size])
            del held[:size]
            if data:
                self._store.extend(log.vest_id, log.recording_id, pulled, data)
                pulled = pulled.plus(data)
                self._new_bytes += size

        try:
            for data in vest.read(log, pulled.size):
                held += data
                self._done_bytes += len(data)
                if len(held) >= SAVE_EVERY and len(held) - len(data) < SAVE_EVERY:
                    save(_whole_blocks_size(held))
                if time.monotonic() - self._reported_s >= REPORT_EVERY_S:
                    self._report()
        except VestError:
            save(_whole_blocks_size(held))
            raise
        save(len(held))

    def _names(self) -> tuple[str | None, str | None]:
        if self._identity:
            return self._identity.vest_id, self._identity.label
        vest_id = self._transport.vest_id
        known = self._store.vests() if vest_id else ()
        return vest_id, next((vest.label for vest in known if vest.vest_id == vest_id), None)

    def _notes(self) -> tuple[str, ...]:
        if self._status is None:
            return ()
        notes = {ANOTHER_HOME: self._has_another_home(), ERASURE_WAITS: self._erasure_waits}
        return (*self._status.faults().values(), *(note for note, holds in notes.items() if holds))

    def _report(self, outcome: Outcome | None = None) -> None:
        self._reported_s = time.monotonic()
        if self._on_progress:
            counts = self._done_bytes, self._total_bytes
            self._on_progress(Progress(self._transport.place, *self._names(), *counts, outcome))


def _whole_blocks_size(data: bytearray) -> int:
    return max((block[1] for block in find_blocks(bytes(data))), default=0)
