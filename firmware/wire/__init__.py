"""The log format and the link protocol. The vest and the desktop run these same files."""


def const(value: int) -> int:
    """MicroPython's compiler knows this name: `_NAME = const(1)` takes no memory on the board."""
    return value
