"""A vest's own `.tlog`. `firmware.wire.log` defines the format; this unpacks it in bulk."""

import struct
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Floats, Ints
from touchline.core.fixes import Fixes
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.firmware.wire import log

KNOT_MS = 1852 / 3600
ANCHOR = np.dtype([("", "<" + code) for code in log.ANCHOR_FORMAT[1:]])


@dataclass(frozen=True)
class Header:
    vest_id: str
    rate_hz: int
    label: str


@dataclass(frozen=True)
class Recording:
    """The intact blocks of one recording, as kind and payload by sequence number."""

    number: int
    blocks: dict[int, tuple[int, bytes]]

    def pack(self) -> bytes:
        return b"".join(
            log.pack_block(kind, self.number, sequence, payload)
            for sequence, (kind, payload) in sorted(self.blocks.items())
        )

    def payloads(self, kind: int) -> list[bytes]:
        return [block[1] for _, block in sorted(self.blocks.items()) if block[0] == kind]

    @property
    def missing_blocks(self) -> int:
        return max(self.blocks, default=-1) + 1 - len(self.blocks)

    def header(self, name: str) -> Header | None:
        """None if it is damaged. `name` is for the error if the format is newer than this."""
        for payload in self.payloads(log.HEADER):
            padded = payload.ljust(log.HEADER_SIZE, b"\0")
            _, version, rate_hz, vest_id = struct.unpack_from(log.HEADER_FORMAT, padded)
            if version > log.VERSION:
                raise UnreadableFile(f"{name}: newer firmware wrote this log. Update Touchline to read it.")
            return Header(vest_id.hex(), rate_hz, payload[log.HEADER_SIZE :].decode(errors="replace"))
        return None

    def fixes(self, name: str) -> Fixes:
        header = self.header(name)
        runs = [run for run in self.payloads(log.FIXES) if len(run) > log.ANCHOR_SIZE]
        runs = [run for run in runs if (len(run) - log.ANCHOR_SIZE) % log.WORD_SIZE == 0]
        anchors = np.frombuffer(b"".join(run[: log.ANCHOR_SIZE] for run in runs), ANCHOR)
        words = np.frombuffer(b"".join(run[log.ANCHOR_SIZE :] for run in runs), "<u8")
        counts = np.array([(len(run) - log.ANCHOR_SIZE) // log.WORD_SIZE for run in runs], np.int64)
        day, ms, step_ms, lat, lon = (
            np.repeat(anchors[column].astype(np.int64), counts) for column in ANCHOR.names or ()
        )
        firsts = np.repeat(np.cumsum(counts) - counts, counts)

        def since_anchor(changes: Ints) -> Ints:
            total = np.cumsum(changes)
            return total - total[firsts]

        fixes = Fixes.of(
            name,
            (day * log.DAY_MS + ms + since_anchor(_field(words, log.STEPS) + 1) * step_ms) / 1000,
            (lat + since_anchor(_field(words, log.NORTH) - log.MOVE_BIAS)) / log.PER_DEGREE,
            (lon + since_anchor(_field(words, log.EAST) - log.MOVE_BIAS)) / log.PER_DEGREE,
            speed_ms=_measure(words, log.SPEED) * (KNOT_MS / log.SPEED_PER_KNOT),
            course_deg=_measure(words, log.COURSE) / log.COURSE_PER_DEGREE,
            satellites=_measure(words, log.SATELLITES),
            hdop=_measure(words, log.HDOP) / log.PER_HDOP,
            marks_s=self._marks_s(),
            device=header.vest_id if header else None,
        )
        return fixes.take((np.abs(fixes.lat_deg) <= 90) & (np.abs(fixes.lon_deg) <= 180))

    def _marks_s(self) -> list[float]:
        size = struct.calcsize(log.MARK_FORMAT)
        marks = b"".join(mark[:size] for mark in self.payloads(log.MARK) if len(mark) >= size)
        return [(day * log.DAY_MS + ms) / 1000 for day, ms in struct.iter_unpack(log.MARK_FORMAT, marks)]


def recordings(data: bytes) -> list[Recording]:
    """A vest writes one to a file. Of a block that comes twice, the first stands."""
    found: dict[int, dict[int, tuple[int, bytes]]] = defaultdict(dict)
    for start, end, kind, number, sequence in log.find_blocks(data):
        found[number].setdefault(sequence, (kind, data[start + log.BLOCK_HEAD_SIZE : end]))
    return [Recording(number, blocks) for number, blocks in found.items()]


def sniff(head: bytes) -> bool:
    """Any intact block will do, so that a log with a damaged start is still known."""
    return head.startswith(log.SIGNATURE, log.BLOCK_HEAD_SIZE) or any(log.find_blocks(head))


def read(data: bytes, name: str) -> Reading:
    found = recordings(data)
    tracks = tuple(track for recording in found if len(track := recording.fixes(name)))
    if not tracks:
        raise UnreadableFile(
            f"{name}: this vest log holds no intact position. Sync the vest again, or copy the file again."
        )
    notes = []
    intact_size = sum(log.BLOCK_HEAD_SIZE + len(block[1]) for each in found for block in each.blocks.values())
    if missing := sum(recording.missing_blocks for recording in found):
        notes.append(f"{name}: damaged or missing blocks were left out ({missing}, each 10 s at most).")
    elif intact_size < len(data):
        notes.append(f"{name}: {len(data) - intact_size} damaged or repeated bytes were left out.")
    return Reading("tlog", tracks, tuple(notes))


def _field(words: NDArray[np.uint64], field: tuple[int, int]) -> Ints:
    shift, mask = field
    return (words >> shift & mask).astype(np.int64)


def _measure(words: NDArray[np.uint64], field: tuple[int, int]) -> Floats:
    values = _field(words, field)
    return np.where(values == field[1], np.nan, values)
