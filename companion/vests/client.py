"""One connected vest, and everything that it can be asked."""

import struct
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Event

from touchline.companion.vests import facts
from touchline.companion.vests.facts import Identity, Status, VestLog
from touchline.companion.vests.link import ATTEMPTS, Link, Refused, WrongKey, stopped_answering
from touchline.companion.vests.transport import Transport, VestError
from touchline.core.library.keys import Keyring
from touchline.firmware.wire import protocol
from touchline.firmware.wire.secure import key_id, vest_key

WINDOW = 32 * 1024
MIN_PART_SIZE = 64
MAX_LOGS = 20_000
NO_HOME = b"\xff" * 8


@contextmanager
def connect(
    transport: Transport, keys: Keyring | None = None, cancel: Event | None = None
) -> Iterator["Vest"]:
    """Over Bluetooth, a vest without `keys` only identifies itself."""
    with closing(transport):
        transport.open()
        vest = Vest(transport, cancel or Event())
        if keys and not transport.wired:
            vest.unlock(keys)
        yield vest


class Vest:
    def __init__(self, transport: Transport, cancel: Event) -> None:
        self._link = Link(transport, cancel)
        body = self._link.listen() if transport.wired else self._link.ask(protocol.IDENTIFY)
        if facts.parse_object(body).get("protocol") != protocol.VERSION:
            raise VestError("its firmware speaks a newer protocol. Update Touchline.")
        self.identity = facts.parse(Identity, body)
        try:
            self._id = bytes.fromhex(self.identity.vest_id)
        except ValueError as error:
            raise facts.garbled() from error

    def identify(self) -> Identity:
        self.identity = facts.parse(Identity, self._link.ask(protocol.IDENTIFY))
        return self.identity

    def key_in(self, keys: Keyring) -> bytes | None:
        """The vest's own key, if it comes from one of these club keys."""
        candidates = (vest_key(club_key, self._id) for club_key in keys.club_keys)
        return next((key for key in candidates if key_id(key) == self.identity.key_id), None)

    def unlock(self, keys: Keyring) -> None:
        if self.identity.key_id is None:
            raise Refused(protocol.NO_KEY)
        key = self.key_in(keys)
        if key is None:
            raise WrongKey
        self._link.unlock(key)
        self.identify()  # the first answer could have come from anyone

    def set_key(self, keys: Keyring, *, replace: bool = False, home: bool = True) -> None:
        """Give it the club's key, and make this library its home, or leave it with none. USB only."""
        key = vest_key(keys.club_keys[0], self._id)
        request = struct.pack(protocol.SET_KEY_FORMAT, key, keys.library_id if home else NO_HOME, replace)
        self._link.ask(protocol.SET_KEY, request)
        self.identify()

    def status(self) -> Status:
        return facts.parse(Status, self._link.ask(protocol.STATUS))

    def logs(self) -> list[VestLog]:
        """Everything recorded up to this moment."""
        logs: list[VestLog] = []
        while len(logs) < MAX_LOGS:
            page = self._link.ask(protocol.LIST, struct.pack(protocol.OFFSET_FORMAT, len(logs)))
            if len(page) % struct.calcsize(protocol.ENTRY_FORMAT):
                break
            entries = list(struct.iter_unpack(protocol.ENTRY_FORMAT, page))
            for vest_id, number, size, flags in entries:
                recording, verified = flags & protocol.RECORDING, flags & protocol.VERIFIED_AT_HOME
                logs.append(VestLog(vest_id.hex(), f"{number:08x}", size, bool(recording), bool(verified)))
            if len(entries) < protocol.ENTRIES_PER_PAGE:
                return logs
        raise facts.garbled()

    def read(self, log: VestLog, offset: int = 0) -> Iterator[bytes]:
        """From `offset` to its listed size, in pieces, which shrink while the link is losing some."""
        part_size, failures = protocol.MAX_PART_SIZE, 0
        while offset < log.size:
            end = min(offset + WINDOW, log.size)
            request = struct.pack(protocol.READ_FORMAT, *_name(log), offset, end - offset, part_size)
            start = offset
            for _, reply in self._link.replies(protocol.READ, request):
                if not reply.startswith(struct.pack(protocol.OFFSET_FORMAT, offset)):
                    break
                data = reply[struct.calcsize(protocol.OFFSET_FORMAT) :][: end - offset]
                offset += len(data)
                yield data
            failures = 0 if offset > start else failures + 1
            if failures == 2 * ATTEMPTS:
                raise stopped_answering()
            if offset - start >= 8 * part_size:
                part_size = min(part_size * 2, protocol.MAX_PART_SIZE)
            elif offset - start < 2 * part_size:
                part_size = max(part_size // 2, MIN_PART_SIZE)

    def verify(self, log: VestLog, crc: int, library_id: bytes = b"") -> bool:
        """Whether it has this CRC-32, to its listed size. A match with its home starts the two weeks."""
        request = struct.pack(
            protocol.VERIFY_FORMAT, *_name(log), log.size, crc, library_id, int(time.time())
        )
        return self._ask_unless(protocol.MISMATCH, protocol.VERIFY, request)

    def delete(self, log: VestLog, crc: int) -> None:
        """Overwrite and remove a log. The CRC-32 of all of it shows that the caller has a copy."""
        request = struct.pack(protocol.DELETE_FORMAT, *_name(log), log.size, crc)
        self._ask_unless(protocol.NO_SUCH_LOG, protocol.DELETE, request)

    def configure(self, *, label: str | None = None, rate_hz: int | None = None) -> None:
        if rate_hz is not None and rate_hz not in protocol.RATES_HZ:
            raise VestError(f"it cannot record at {rate_hz} Hz. Choose 1, 5 or 10.")
        if label is not None and not (label.strip() and label.isprintable()):
            raise VestError("a label needs some letters or digits, on one line. Choose another.")
        encoded = (label or "").strip().encode()
        if len(encoded) > protocol.MAX_LABEL_BYTES:
            raise VestError(f"that label is longer than {protocol.MAX_LABEL_BYTES} bytes. Shorten it.")
        self._link.ask(protocol.CONFIGURE, bytes([rate_hz or 0]) + encoded)
        self.identify()

    def self_test(self) -> dict[str, str | None]:
        """Each part's fault and what to do, or None if it passed. The light then stays on for 3 s."""
        tried = facts.parse_object(self._link.ask(protocol.SELF_TEST))
        return facts.diagnose(self.status(), tried)

    def restart_for_maintenance(self) -> None:
        """The vest closes its log and restarts without its watchdog, ready for mpremote. USB only."""
        self._link.ask(protocol.MAINTENANCE)

    def _ask_unless(self, harmless_refusal: bytes, request: int, body: bytes) -> bool:
        try:
            self._link.ask(request, body)
        except Refused as refusal:
            if refusal.reason != harmless_refusal:
                raise
            return False
        return True


def _name(log: VestLog) -> tuple[bytes, int]:
    return bytes.fromhex(log.vest_id), int(log.recording_id, 16)
