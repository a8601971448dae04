"""Answers one link, a little at a time, so that recording goes on during a pull."""

import json

from .requests import Refusal, Requests
from .wire import const, protocol
from .wire.frames import Deframer, frame
from .wire.secure import NONCE_SIZE, Channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .hardware import Stream
    from .requests import Replies
    from .vest import Vest

_KEEP_ALIVE_MS = const(500)


class Server:
    """A new request replaces the one being answered, which is how the desktop skips back after a loss."""

    def __init__(self, vest: "Vest", stream: "Stream", wired: bool) -> None:
        self._vest = vest
        self._requests = Requests(vest)
        self._stream = stream
        self._wired = wired
        self.active_ms = vest.board.now_ms()
        """When it last worked for a desktop that had the right to ask."""
        self._deframer = Deframer(protocol.MAX_REQUEST_FRAME)
        self._channel: Channel | None = None
        self._job: Iterator[bytes] | None = None
        self._outbox = b""
        self._sent_ms = -protocol.ANNOUNCE_EVERY_MS

    def poll(self, now_ms: int) -> bool:
        """True while there is more to do."""
        data = self._stream.read()
        if data:
            for message in self._deframer.feed(data):
                self._accept(message)
        if not self._outbox:
            message = self._next_message(now_ms)
            if message:
                self._outbox = frame(message)
                self._sent_ms = now_ms
        if not self._outbox:
            return bool(data or self._job)
        taken = self._stream.write(self._outbox)
        self._outbox = self._outbox[taken:]
        return taken > 0

    def _next_message(self, now_ms: int) -> bytes:
        if self._job:
            try:
                return next(self._job)
            except StopIteration:
                self._job = None
        if self._wired and now_ms - self._sent_ms >= protocol.ANNOUNCE_EVERY_MS:
            return protocol.message(protocol.ANNOUNCE, 0, self._identity())
        return b""

    def _accept(self, message: bytes) -> None:
        channel = self._channel if message[0] == protocol.SEALED else None
        if channel:
            message = channel.unseal(message)
        # A terminal that echoes would send the vest's own messages back.
        if len(message) >= 2 and message[0] < protocol.SEALED:
            self._job = self._answer(message[0], message[1], message[2:], channel)

    def _answer(self, request: int, tag: int, body: bytes, channel: Channel | None) -> "Iterator[bytes]":
        trusted = self._wired or channel is not None
        for kind, reply in self._replies(request, body, trusted):
            now_ms = self._vest.board.now_ms()
            if trusted:
                self.active_ms = now_ms
            # An empty PART only says that the vest is still at it.
            if kind == protocol.PART and not reply and now_ms - self._sent_ms < _KEEP_ALIVE_MS:
                yield b""
            else:
                reply = protocol.message(kind, tag, reply)  # one name, so that one copy stays alive
                yield channel.seal(reply) if channel else reply

    def _replies(self, request: int, body: bytes, trusted: bool) -> "Replies":
        try:
            if request == protocol.IDENTIFY:
                yield protocol.DONE, self._identity()
            elif request == protocol.CHALLENGE:
                yield protocol.DONE, self._challenge(body)
            elif not trusted:
                raise Refusal(protocol.LOCKED)
            elif request in protocol.USB_ONLY and not self._wired:
                raise Refusal(protocol.NOT_BY_RADIO)
            else:
                yield from self._requests.answer(request, body)
        except Refusal as refusal:
            yield protocol.REFUSED, refusal.args[0]
        except OSError:
            self._vest.recorder.card_failed()
            yield protocol.REFUSED, protocol.STORAGE

    def _identity(self) -> bytes:
        return json.dumps(self._vest.identity()).encode()

    def _challenge(self, theirs: bytes) -> bytes:
        board, key = self._vest.board, self._vest.settings.key
        if not key:
            raise Refusal(protocol.NO_KEY)
        if len(theirs) != NONCE_SIZE:
            raise Refusal(protocol.BAD_REQUEST)
        mine = board.random(NONCE_SIZE)
        self._channel = Channel(board.aes_ecb, key, theirs + mine, True)
        return mine + self._channel.proof
