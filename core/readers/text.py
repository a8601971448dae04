"""Bytes -> text, as the programs that people use save it."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def as_utf8(data: bytes) -> bytes:
    """Without a byte-order mark. Latin-1 takes any bytes, so damage in a file never stops it here."""
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if best and best.encoding == "utf_8" and not best.bom:
        return data  # No second copy of a large file.
    return str(best or "").encode()
