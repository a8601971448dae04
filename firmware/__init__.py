"""The vest: runs under MicroPython on the board, and under CPython as a virtual vest.

MicroPython has no `typing`, so names that only annotations need are imported under a `TYPE_CHECKING` flag
of each module's own, and quoted.
"""

VERSION = "0.1.0"
RELEASE_DAY = 20_454  # 2026-01-01, in days since 1970: no real fix is older
