"""Bytes -> text, as the programs that people use save it."""

import math

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def as_utf8(data: bytes) -> bytes:
    """By the first of `ENCODINGS` that fits, without a byte-order mark. Latin-1 fits even damaged files."""
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding))
    # No second copy of a large file.
    return data if text.encoding == "utf_8" and not text.bom else str(text).encode()
