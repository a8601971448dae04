"""Requests and replies on a transport that may lose, damage or repeat them."""

import secrets
import time
from collections import deque
from collections.abc import Iterator
from threading import Event

from touchline.companion.vests.transport import Cancelled, LinkLost, NotAVest, Transport, VestError
from touchline.firmware.wire import protocol
from touchline.firmware.wire.frames import Deframer, frame
from touchline.firmware.wire.secure import NONCE_SIZE, Channel, same

LISTEN_S = 8.0  # some boards restart when their port is opened
SILENCE_S = 1.5
REPLY_S = 30.0
ATTEMPTS = 6

ADVICE = {
    protocol.LOCKED: "it answers over Bluetooth only with the club key. Sync it over USB.",
    protocol.NO_KEY: "it has no club key yet, so it shares nothing over Bluetooth. Sync it once over USB.",
    protocol.HAS_KEY: "it already has another club key. Use `touchline key adopt` to replace it.",
    protocol.NOT_BY_RADIO: "it does that only over USB. Plug it in.",
    protocol.NO_SUCH_LOG: "a log is no longer on its card. Sync it again.",
    protocol.MISMATCH: "a log on its card differs from the copy. Sync it again.",
    protocol.STORAGE: "its card cannot be read. Reseat the card; if that fails, use `touchline recover`.",
}


class Refused(VestError):
    def __init__(self, reason: bytes) -> None:
        super().__init__(ADVICE.get(reason, "it did not understand the request. Update its firmware."))
        self.reason = reason


class WrongKey(VestError):
    def __init__(self) -> None:
        super().__init__(
            "it has another club's key. Bring that key here with `touchline key import`, or sync it over USB."
        )


def aes_ecb(key: bytes, blocks: bytes) -> bytes:
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)


def stopped_answering() -> LinkLost:
    return LinkLost("it stopped answering. Check that it is switched on, and plugged in or close by.")


class Link:
    def __init__(self, transport: Transport, cancel: Event) -> None:
        self._transport = transport
        self._cancel = cancel
        self._deframer = Deframer(protocol.MAX_REPLY_FRAME)
        self._inbox: deque[bytes] = deque()
        self._channel: Channel | None = None
        # Replies to an earlier connection may still be on their way.
        self._tag = secrets.randbelow(256)

    def listen(self) -> bytes:
        """The body of the vest's announcement. Nothing is sent."""
        deadline = time.monotonic() + LISTEN_S
        while time.monotonic() < deadline:
            message = self._next_message()
            if message and message[0] == protocol.ANNOUNCE:
                return message[2:]
        raise NotAVest("no vest announced itself here. If it is one, switch it off and on, or flash it.")

    def unlock(self, key: bytes) -> None:
        """From here on, everything is encrypted, and whatever is not is ignored."""
        self._channel = None
        nonce = secrets.token_bytes(NONCE_SIZE)
        reply = self.ask(protocol.CHALLENGE, nonce)
        channel = Channel(aes_ecb, key, nonce + reply[:NONCE_SIZE], at_vest=False)
        if not same(reply[NONCE_SIZE:], channel.proof):
            raise WrongKey
        self._channel = channel

    def ask(self, request: int, body: bytes = b"") -> bytes:
        """Every request is safe to repeat."""
        for _ in range(ATTEMPTS):
            for kind, reply in self.replies(request, body):
                if kind == protocol.DONE:
                    return reply
        raise stopped_answering()

    def replies(self, request: int, body: bytes) -> Iterator[tuple[int, bytes]]:
        """Send once, and yield the replies until DONE, or until the vest falls silent."""
        self._tag = tag = (self._tag + 1) % 256
        message = protocol.message(request, tag, body)
        self._transport.send(frame(self._channel.seal(message) if self._channel else message))
        answered = heard = time.monotonic()
        while (now := time.monotonic()) < min(heard + SILENCE_S, answered + REPLY_S):
            reply = self._next_message()
            # By radio a message takes a while, so any bytes show life. A wire always has announcements.
            if reply is not None and not self._transport.wired:
                heard = now
            if reply and len(reply) >= 2 and reply[1] == tag and reply[0] > protocol.ANNOUNCE:
                if reply[0] == protocol.REFUSED:
                    raise Refused(reply[2:])
                yield reply[0], reply[2:]
                if reply[0] == protocol.DONE:
                    return
                answered = heard = time.monotonic()

    def _next_message(self) -> bytes | None:
        """None if nothing arrived; empty if what arrived is not a whole, genuine message."""
        if self._cancel.is_set():
            raise Cancelled("stopped before the end.")
        if not self._inbox:
            data = self._transport.receive()
            if not data:
                return None
            self._inbox.extend(self._deframer.feed(data))
        message = self._inbox.popleft() if self._inbox else b""
        return self._channel.unseal(message) if self._channel and message else message
