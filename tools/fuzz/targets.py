"""Each parser as a function of any bytes, which raises only if it finds a fault, with inputs to start from.

Checksums would stop nearly every mutation at the door, so a target also tries its input with them mended.
"""

import json
import struct
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from touchline.companion.vests import facts
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.analysis import analyse
from touchline.core.errors import TouchlineError
from touchline.core.library.said.team_sheet import read_team_sheet
from touchline.core.players.positions.sheet import read_sheet
from touchline.core.players.ratings.playerank import rate_events
from touchline.core.players.tag_sheet import read_tag_rows
from touchline.core.readers import Reading, parse_corners, read_bytes, receiver, tlog
from touchline.core.readers.wyscout import read_event_bytes
from touchline.firmware import nmea
from touchline.firmware.wire import log, protocol
from touchline.firmware.wire.frames import Deframer, frame

GAP = b"\n\xff\n"
"""Parts an input into blocks or messages."""
EARLIEST_DAY = 18_000
STATUS_TAG = 7
SENTENCES = [
    body
    for second in range(4)
    for body in (
        f"GNRMC,2359{56 + second}.00,A,4321.3246{second},N,00555.36260,W,7.78,72.4,171026,,,A",
        f"GNGGA,2359{56 + second}.00,4321.3246{second},N,00555.36260,W,1,09,0.9,210.0,M,50.0,M,,",
    )
]
RECORDED = b"".join(map(nmea.sentence, SENTENCES))


@dataclass(frozen=True)
class Target:
    check: Callable[[bytes], None]
    seeds: Callable[[], Iterator[bytes]]


def check_log(data: bytes) -> None:
    _read(data, tlog.read)
    parts = [part[: log.MAX_PAYLOAD] for part in data.split(GAP) if part]
    blocks = [log.pack_block(part[0] % 4, part[0] // 64, at, part[1:]) for at, part in enumerate(parts)]
    mended = b"".join(blocks)
    assert [mended[start:end] for start, end, *_ in log.find_blocks(mended)] == blocks
    if reading := _read(mended, tlog.read):
        analyse(reading.tracks)


def log_seeds() -> Iterator[bytes]:
    (stored,) = map(bytes, VirtualVest("7", RECORDED).board.card.files.values())
    yield stored
    blocks = [*tlog.recordings(stored)[0].blocks.values(), (log.MARK, log.pack_mark(20_743, 86_398_000))]
    yield GAP.join(bytes([kind]) + payload for kind, payload in blocks)


def check_protocol(data: bytes) -> None:
    """Whatever a vest is sent, it meets no error and still answers. Whatever it says, the desktop copes."""
    vest = VirtualVest("7", RECORDED)
    vest.restart()
    messages = [message for message in data.split(GAP)[:8] if message]
    for sent in (data, *map(frame, messages)):
        vest.exchange(sent)
        vest.wait(0.3)
    status = _status(vest)
    assert not status.errors, status.last_error
    assert Deframer(protocol.MAX_REPLY_FRAME).feed(b"".join(map(frame, messages))) == messages
    for message in messages:
        with suppress(TouchlineError):
            facts.parse(facts.Identity, message)
        with suppress(TouchlineError):
            facts.diagnose(facts.parse(facts.Status, message), {})


def protocol_seeds() -> Iterator[bytes]:
    vest = VirtualVest("7", RECORDED)
    (stored,) = map(bytes, vest.board.card.files.values())
    name, size, crc = (vest.board.vest_id, tlog.recordings(stored)[0].number), len(stored), crc32(stored)
    requests = {
        protocol.SET_KEY: struct.pack(protocol.SET_KEY_FORMAT, b"k" * 32, b"h" * 8, 1),
        protocol.CHALLENGE: b"n" * 16,
        protocol.LIST: struct.pack(protocol.OFFSET_FORMAT, 0),
        protocol.READ: struct.pack(protocol.READ_FORMAT, *name, 0, size, 64),
        protocol.VERIFY: struct.pack(protocol.VERIFY_FORMAT, *name, size, crc, b"h" * 8, 1_800_000_000),
        protocol.DELETE: struct.pack(protocol.DELETE_FORMAT, *name, size, crc),
        protocol.CONFIGURE: b"\x05" + "Zoë".encode(),
        protocol.SELF_TEST: b"",
    }
    yield GAP.join(protocol.message(kind, 1, body) for kind, body in requests.items())
    for kind in (protocol.IDENTIFY, protocol.STATUS):
        yield _answer(vest, kind)


def check_nmea(data: bytes) -> None:
    """Fixes are in range, do not depend on how the bytes arrive, and come back whole from a log."""
    mended = b"".join(b"$%s*%02X\r\n" % (body, nmea.checksum(body)) for body in data.split(b"\n"))
    if len(data) % 32 == 0:  # the desktop's reader takes far longer to start than the firmware's
        _read(mended, receiver.read)
    for stream in (data, mended):
        fixes = _parsed(stream, len(stream) + 1)
        assert fixes == _parsed(stream, 1 + len(stream) % 23)
        for fix in fixes:
            day, ms, lat, lon = fix[:4]
            assert day >= EARLIEST_DAY and 0 <= ms < log.DAY_MS
            stored = tlog.Recording(0, {0: (log.FIXES, log.FixRun(fix).payload())}).fixes("")
            assert (stored.lat_deg[0], stored.lon_deg[0]) == (lat / log.PER_DEGREE, lon / log.PER_DEGREE)


def nmea_seeds() -> Iterator[bytes]:
    yield RECORDED
    yield "\n".join([*SENTENCES, "GPRMC,,V,,,,,,,,,,N", "GPGGA,000000.500,,,,,0,00,,,,,,,"]).encode()


def check_table(data: bytes) -> None:
    _read(data)
    with suppress(TouchlineError):
        assert parse_corners(data.decode(errors="replace")).shape == (4, 2)


def table_seeds() -> Iterator[bytes]:
    layouts = {
        "time,latitude,longitude,speed (m/s),player": "2026-10-17T14:02:0{n}Z,43.3554{n},-5.92271,4.0,Zoë",
        "Export\n\nDate;Time;Lat;Lon;Speed km/h;HDOP": "17.10.2026;14:02:0{n},5;43,3554{n};-5,92271;14,4;0,9",
        "FECHA,HORA,LAT,LON,VEL,ALT,DST": "17/10/2026,14:2:{n},43.3554{n},-5.92271,72,210,0",
        "epoch ms\tlat\tlng\tsats": "179224572{n}000\t43°21'19.{n}\"N\t5°55'21.8\"W\t9",
        "Player Name,Time,Elapsed Time (s),Lat,Lon": '"Ana, B",2:02:0{n}.1 PM,{n},43.3554{n},-5.92271',
        "latitude,longitude": "43.355{n},-5.92{n}",
    }
    for header, row in layouts.items():
        yield "\r\n".join([header, *(row.format(n=n) for n in range(4))]).encode()


def check_sheet(data: bytes) -> None:
    """What a coach types: skills, a squad, or tags."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "sheet.csv")).write_bytes(data)
        for read in (read_sheet, read_tag_rows, partial(read_team_sheet, team="U14")):
            with suppress(TouchlineError):
                read(path)


def sheet_seeds() -> Iterator[bytes]:
    yield "Skills\n\nName;Finishing (1-5);Height;Foot;Pace\nZoë;4;1,52 m;left;3\nAna;n/a;5'1;R;5\n".encode()
    yield b"First name,Surname,Team,Status\r\nAna,Bell,U14,trialist\r\n=1+1,,U11,\r\n"
    yield b"time,event,player,team,vest\n2026-10-17T14:02:05Z,goal,Ana,U14,\n17/10/2026 15:02,Won ball,,,7\n"


def check_events(data: bytes) -> None:
    with suppress(TouchlineError):
        if events := read_event_bytes(data).events:
            assert all(0 <= one.rating <= 1 for one in rate_events(events))


def event_seeds() -> Iterator[bytes]:
    event = {
        "matchId": 1,
        "teamId": 2,
        "matchPeriod": "1H",
        "eventId": 8,
        "subEventId": 85,
        "tags": [{"id": 1801}],
    }
    rows = [
        event
        | {"id": n, "playerId": 3 + n % 2, "eventSec": 1.5 * n, "positions": [{"x": 40, "y": 9 * n}] * 2}
        for n in range(3)
    ]
    yield json.dumps(rows).encode()


def _read(data: bytes, reader: Callable[[bytes, str], Reading] = read_bytes) -> Reading | None:
    try:
        reading = reader(data, "input")
    except TouchlineError:
        return None
    for fixes in reading.tracks:
        assert np.isfinite(fixes.time_s).all()
        assert (np.abs(fixes.lat_deg) <= 90).all() and (np.abs(fixes.lon_deg) <= 180).all()
    return reading


def _parsed(stream: bytes, piece_size: int) -> "list[log.Fix]":
    parser = nmea.Parser(EARLIEST_DAY)
    pieces = (stream[start : start + piece_size] for start in range(0, len(stream), piece_size))
    return [fix for piece in pieces for fix in parser.feed(piece)] + parser.finish()


def _answer(vest: VirtualVest, request: int) -> bytes:
    vest.plug_in()
    said = vest.exchange(frame(protocol.message(request, STATUS_TAG))) + vest.exchange(b"")
    done = protocol.message(protocol.DONE, STATUS_TAG)
    return [reply[2:] for reply in Deframer(protocol.MAX_REPLY_FRAME).feed(said) if reply[:2] == done][-1]


def _status(vest: VirtualVest) -> facts.Status:
    return facts.parse(facts.Status, _answer(vest, protocol.STATUS))


TARGETS = {
    "log": Target(check_log, log_seeds),
    "protocol": Target(check_protocol, protocol_seeds),
    "nmea": Target(check_nmea, nmea_seeds),
    "tables": Target(check_table, table_seeds),
    "sheets": Target(check_sheet, sheet_seeds),
    "events": Target(check_events, event_seeds),
}
