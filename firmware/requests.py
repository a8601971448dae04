"""What each request does, once the link has been found to have the right to it."""

import json
import struct

from . import recorder
from .shelf import log_name, parse_name
from .wire import const, protocol
from .wire.protocol import DONE, PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .vest import Vest

    Replies = Iterator[tuple[int, bytes]]

TEST_FILE = "selftest.tmp"
_RESTART_DELAY_MS = const(200)


class Refusal(Exception):
    """Its argument is one of the protocol's reasons."""


class Requests:
    def __init__(self, vest: "Vest") -> None:
        self._vest = vest
        self._card = vest.board.card

    def answer(self, request: int, body: bytes) -> "Replies":
        handler = {
            protocol.STATUS: self._status,
            protocol.LIST: self._list,
            protocol.READ: self._read,
            protocol.VERIFY: self._verify,
            protocol.DELETE: self._delete,
            protocol.CONFIGURE: self._configure,
            protocol.SELF_TEST: self._self_test,
            protocol.SET_KEY: self._set_key,
            protocol.MAINTENANCE: self._maintenance,
        }.get(request)
        if handler is None:
            raise Refusal(protocol.BAD_REQUEST)
        return handler(body)

    def _status(self, body: bytes) -> "Replies":
        yield DONE, json.dumps(self._vest.status()).encode()

    def _list(self, body: bytes) -> "Replies":
        vest = self._vest
        (start,) = _unpack(protocol.OFFSET_FORMAT, body)
        vest.recorder.flush()
        if vest.recorder.card == recorder.MISSING:
            raise Refusal(protocol.STORAGE)
        # A page at a time, with no directory left open between steps: the card may be mounted again.
        page: list[bytes] = []
        index = 0
        for name, size in self._card.entries():
            log = parse_name(name)
            if log and index >= start:
                flags = protocol.RECORDING if name == vest.recorder.name else 0
                flags |= protocol.VERIFIED_AT_HOME if vest.shelf.verified_at(name, size) else 0
                page.append(struct.pack(protocol.ENTRY_FORMAT, log[0], log[1], size, flags))
                if len(page) == protocol.ENTRIES_PER_PAGE:
                    break
            index += log is not None
        yield DONE, b"".join(page)

    def _read(self, body: bytes) -> "Replies":
        vest_id, recording, start, size, part_size = _unpack(protocol.READ_FORMAT, body)
        name, log_size = self._find(vest_id, recording)
        if not 0 < part_size <= protocol.MAX_PART_SIZE:
            raise Refusal(protocol.BAD_REQUEST)
        if start + size > log_size:
            raise Refusal(protocol.MISMATCH)
        for offset in range(start, start + size, part_size):
            wanted = min(part_size, start + size - offset)
            yield PART, struct.pack(protocol.OFFSET_FORMAT, offset) + self._card.read(name, offset, wanted)
        yield DONE, b""

    def _verify(self, body: bytes) -> "Replies":
        vest = self._vest
        vest_id, recording, size, crc, library, time_s = _unpack(protocol.VERIFY_FORMAT, body)
        name, log_size = self._find(vest_id, recording)
        yield from self._compare(name, size, crc)
        if library == vest.settings.home and size == log_size:
            # Indoors the vest has no time of its own; outdoors, a slow desktop clock must not hurry it.
            vest.shelf.stamp(name, size, max(time_s, vest.time_s(), 1))
        yield DONE, b""

    def _delete(self, body: bytes) -> "Replies":
        vest_id, recording, size, crc = _unpack(protocol.DELETE_FORMAT, body)
        name, log_size = self._find(vest_id, recording)
        if name == self._vest.recorder.name:
            self._vest.recorder.close()  # if that adds a fix, the size no longer matches
            log_size = self._card.size(name)
        if size != log_size:
            raise Refusal(protocol.MISMATCH)
        yield from self._compare(name, size, crc)
        for _ in self._vest.shelf.wipe(name):
            yield PART, b""
        yield DONE, b""

    def _configure(self, body: bytes) -> "Replies":
        vest = self._vest
        rate_hz, label = (body[0], body[1:]) if body else (-1, b"")
        if (rate_hz and rate_hz not in protocol.RATES_HZ) or len(label) > protocol.MAX_LABEL_BYTES:
            raise Refusal(protocol.BAD_REQUEST)
        try:
            text = label.decode() or vest.settings.label
        except ValueError:
            raise Refusal(protocol.BAD_REQUEST)  # noqa: B904 - MicroPython cannot chain exceptions
        rate_hz = rate_hz or vest.settings.rate_hz
        if (text, rate_hz) != (vest.settings.label, vest.settings.rate_hz):
            vest.recorder.flush()
            vest.settings.change({"label": text, "rate_hz": rate_hz})
            vest.recorder.name = ""  # a header states both, so the next fix starts a log
            vest.receiver.set_rate(rate_hz)
        yield DONE, b""

    def _self_test(self, body: bytes) -> "Replies":
        vest, board = self._vest, self._vest.board
        vest.recorder.flush()
        pattern = board.random(16) * 40
        passed = {"radio": vest.try_radio()}
        for part, disk in (("card", board.card), ("flash", board.flash)):
            yield PART, b""
            try:
                disk.replace(TEST_FILE, pattern)
                passed[part] = disk.read(TEST_FILE, 0, len(pattern)) == pattern
                disk.remove(TEST_FILE)
            except OSError:
                passed[part] = False
        vest.acknowledge(3000)
        yield DONE, json.dumps(passed).encode()

    def _set_key(self, body: bytes) -> "Replies":
        settings = self._vest.settings
        key, home, replace = _unpack(protocol.SET_KEY_FORMAT, body)
        if (key, home) != (settings.key, settings.home):
            if settings.key and not replace:
                raise Refusal(protocol.HAS_KEY)
            if home != settings.home:
                self._vest.shelf.forget_stamps()  # the new home has verified nothing yet
            settings.change({"key": key.hex(), "home": home.hex()})
            self._vest.end_radio_session()
        yield DONE, b""

    def _maintenance(self, body: bytes) -> "Replies":
        self._vest.restart_at_ms = self._vest.board.now_ms() + _RESTART_DELAY_MS
        yield DONE, b""

    def _find(self, vest_id: bytes, recording: int) -> tuple[str, int]:
        name = log_name(vest_id, recording)
        size = self._card.size(name)
        if size < 0:
            raise Refusal(protocol.NO_SUCH_LOG)
        return name, size

    def _compare(self, name: str, size: int, expected_crc: int) -> "Replies":
        if size > self._card.size(name):
            raise Refusal(protocol.MISMATCH)
        matches = False
        for crc in self._vest.shelf.checksum(name, size):
            matches = crc == expected_crc
            yield PART, b""
        if not matches:
            raise Refusal(protocol.MISMATCH)


def _unpack(layout: str, body: bytes) -> "tuple[Any, ...]":
    if len(body) != struct.calcsize(layout):
        raise Refusal(protocol.BAD_REQUEST)
    return struct.unpack(layout, body)
