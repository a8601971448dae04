"""Messages on a byte stream: each followed by its CRC-32, and delimited as in SLIP (RFC 1055)."""

import struct
from binascii import crc32

END = b"\xc0"
ESCAPE = b"\xdb"
ESCAPED_END = b"\xdb\xdc"
ESCAPED_ESCAPE = b"\xdb\xdd"


def frame(message: bytes) -> bytes:
    message += struct.pack("<I", crc32(message))
    message = message.replace(ESCAPE, ESCAPED_ESCAPE)
    message = message.replace(END, ESCAPED_END)  # step by step, so that few copies are alive at once
    return b"".join((END, message, END))


class Deframer:
    """Picks the intact messages out of a stream that may hold boot text, noise and holes."""

    def __init__(self, max_frame_size: int) -> None:
        self._max_frame_size = max_frame_size
        self._tail = b""

    def feed(self, data: bytes) -> list[bytes]:
        pieces = (self._tail + data).split(END)
        self._tail = pieces.pop()[: self._max_frame_size]
        messages = []
        for piece in pieces:
            checked = piece.replace(ESCAPED_END, END).replace(ESCAPED_ESCAPE, ESCAPE)
            message = checked[:-4]
            if message and checked[-4:] == struct.pack("<I", crc32(message)):
                messages.append(message)
        return messages
