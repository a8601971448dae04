"""Challenge and response, then encrypt-then-MAC: HMAC-SHA256 (RFC 2104) and AES-CTR (NIST SP 800-38A).

MicroPython has neither, so they are built on its SHA-256 and on an AES-ECB that is passed in.
"""

import struct
from hashlib import sha256

from . import const
from .protocol import SEALED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    AesEcb = Callable[[bytes, bytes], bytes]  # key, whole blocks -> encrypted blocks

NONCE_SIZE = 16
_MAC_SIZE = const(16)
_PIECE = const(128)  # encrypted at a time, to spare the board's memory
_SEAL_FORMAT = ">BI"  # SEALED, counter
_SEAL_SIZE = const(5)


def hmac_sha256(key: bytes, data: bytes) -> bytes:
    if len(key) > 64:
        key = sha256(key).digest()
    key += bytes(64 - len(key))
    inner = sha256(_xor(key, b"\x36" * 64))
    inner.update(data)
    return sha256(_xor(key, b"\x5c" * 64) + inner.digest()).digest()


def aes_ctr(aes_ecb: "AesEcb", key: bytes, counter: int, data: bytes) -> bytes:
    """The first counter block is eight zero bytes, `counter`, and four more zero bytes."""
    pieces = []
    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        indices = range(start // 16, (start + len(piece) + 15) // 16)
        blocks = b"".join([struct.pack(">QII", 0, counter, index) for index in indices])
        pieces.append(_xor(piece, aes_ecb(key, blocks)[: len(piece)]))
    return b"".join(pieces)


def same(a: bytes, b: bytes) -> bool:
    """Compares digests, so that the time taken says nothing about where two secrets differ."""
    return sha256(a).digest() == sha256(b).digest()


def vest_key(club_key: bytes, vest_id: bytes) -> bytes:
    """Each vest holds only its own key, so a lost one opens no other."""
    return hmac_sha256(club_key, b"vest key" + vest_id)


def key_id(key: bytes) -> str:
    return hmac_sha256(key, b"key id")[:8].hex()


class Channel:
    """One end of a session. `nonces` is the desktop's followed by the vest's."""

    def __init__(self, aes_ecb: "AesEcb", key: bytes, nonces: bytes, at_vest: bool) -> None:
        self._aes_ecb = aes_ecb
        self.proof = hmac_sha256(key, b"proof" + nonces)[:_MAC_SIZE]
        mine, theirs = (b"vest", b"desk") if at_vest else (b"desk", b"vest")
        self._send_key = hmac_sha256(key, mine + b" aes" + nonces)[:16]
        self._send_mac_key = hmac_sha256(key, mine + b" mac" + nonces)
        self._receive_key = hmac_sha256(key, theirs + b" aes" + nonces)[:16]
        self._receive_mac_key = hmac_sha256(key, theirs + b" mac" + nonces)
        self._sent = 0
        self._received = 0

    def seal(self, message: bytes) -> bytes:
        self._sent += 1
        sealed = struct.pack(_SEAL_FORMAT, SEALED, self._sent)
        sealed += aes_ctr(self._aes_ecb, self._send_key, self._sent, message)
        return sealed + hmac_sha256(self._send_mac_key, sealed)[:_MAC_SIZE]

    def unseal(self, sealed: bytes) -> bytes:
        """The message, or nothing if it is forged, altered or replayed."""
        signed = sealed[:-_MAC_SIZE]
        if not same(sealed[-_MAC_SIZE:], hmac_sha256(self._receive_mac_key, signed)[:_MAC_SIZE]):
            return b""
        counter = struct.unpack_from(_SEAL_FORMAT, signed, 0)[1]
        if counter <= self._received:
            return b""
        self._received = counter
        return aes_ctr(self._aes_ecb, self._receive_key, counter, signed[_SEAL_SIZE:])


def _xor(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a, "big") ^ int.from_bytes(b, "big")).to_bytes(len(a), "big")
