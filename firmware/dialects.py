"""Set-up commands for every supported receiver: PCAS, PMTK, UBX old and new, and the A9G's AT.

A receiver ignores the dialects of the others, so the vest speaks them all and needs no setting for it.
Nothing is saved in the receiver.
"""

import struct

from .nmea import sentence
from .wire import const

FAST_BAUD = 115_200

_CFG_PRT = const(0x00)
_CFG_MSG = const(0x01)
_CFG_RATE = const(0x08)
_CFG_NAV5 = const(0x24)
_CFG_VALSET = const(0x8A)

# How often u-blox sends GGA, GLL, GSA, GSV, RMC and VTG: by message id up to M8, by key from M9.
_UBX_SENTENCES = (
    (0, 0x209100BB, 1),
    (1, 0x209100CA, 0),
    (2, 0x209100C0, 0),
    (3, 0x209100C5, 0),
    (4, 0x209100AC, 1),
    (5, 0x209100B1, 0),
)
_KEY_PERIOD = const(0x30210001)
_KEY_BAUD = const(0x40520001)
_KEY_MODEL = const(0x20110021)
_KEY_STATIC_HOLD = const(0x20250038)
_KEY_NMEA_OUT = const(0x10740002)


def wake(baud: int) -> list[bytes]:
    """For an A9G, which is silent until asked, and a u-blox that was left speaking only UBX."""
    commands = [_port(baud), _set("B", _KEY_NMEA_OUT, 1)]
    if baud == FAST_BAUD:
        commands += [b"\r\nAT+GPS=1\r\n", b"AT+GPSRD=1\r\n"]
    return commands


def prepare() -> list[bytes]:
    """RMC and GGA only, the portable motion model, and no freezing of the position at low speed."""
    commands = [
        sentence("PCAS03,1,0,0,0,1,0,0,0,0,0,,,0,0"),
        sentence("PCAS11,0"),
        sentence("PMTK314,0,1,0,1" + ",0" * 15),
        sentence("PMTK386,0"),
        _ubx(_CFG_NAV5, struct.pack("<H", 0x0041) + bytes(34)),
        _set("B", _KEY_MODEL, 0),
        _set("B", _KEY_STATIC_HOLD, 0),
    ]
    for message_id, key, rate in _UBX_SENTENCES:
        commands.append(_ubx(_CFG_MSG, bytes((0xF0, message_id, rate))))
        commands.append(_set("B", key, rate))
    return commands


def raise_baud() -> list[bytes]:
    return [
        sentence("PCAS01,5"),
        sentence(f"PMTK251,{FAST_BAUD}"),
        _port(FAST_BAUD),
        _set("I", _KEY_BAUD, FAST_BAUD),
    ]


def set_period(period_ms: int) -> list[bytes]:
    return [
        sentence(f"PCAS02,{period_ms}"),
        sentence(f"PMTK220,{period_ms}"),
        _ubx(_CFG_RATE, struct.pack("<HHH", period_ms, 1, 1)),
        _set("H", _KEY_PERIOD, period_ms),
    ]


def _port(baud: int) -> bytes:
    """UART 1, 8N1, taking UBX and NMEA, sending NMEA."""
    return _ubx(_CFG_PRT, struct.pack("<IIIHHI", 1, 0x08C0, baud, 3, 2, 0))


def _set(value_format: str, key: int, value: int) -> bytes:
    """One key to a frame, because a receiver refuses a whole frame for one key that it lacks."""
    return _ubx(_CFG_VALSET, b"\x00\x01\x00\x00" + struct.pack("<I" + value_format, key, value))


def _ubx(message_id: int, payload: bytes) -> bytes:
    body = struct.pack("<BBH", 0x06, message_id, len(payload)) + payload
    a = b = 0
    for byte in body:
        a = (a + byte) & 0xFF
        b = (b + a) & 0xFF
    return b"\xb5\x62" + body + bytes((a, b))
