"""Recordings from the raw bytes of a card, without its FAT or directory."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from touchline.core.errors import TouchlineError
from touchline.core.readers.tlog import Recording
from touchline.firmware.wire import log

SECTOR = 512
CHUNK = 8 * 2**20
OVERLAP = 3 * SECTOR  # more than the largest block
TAIL_SEARCH = 32 * 2**20

Place = tuple[int, int]  # start and end in the image


def recover(image: Path, on_progress: Callable[[int], None] = lambda done_bytes: None) -> list[Recording]:
    """Every recording of which a fix is left. The image is only read."""
    try:
        with image.open("rb", buffering=0) as file:
            recordings = _Scan(file).run(on_progress)
    except OSError as error:
        raise TouchlineError(
            f"{image}: this cannot be read ({error.strerror}). "
            "Copy the card to an image file first, with `ddrescue` if it is failing."
        ) from error
    return _with_headers([recording for recording in recordings if recording.payloads(log.FIXES)])


def _with_headers(recordings: list[Recording]) -> list[Recording]:
    """A recording that lost its header borrows one, if the rest of the card is all from one vest."""
    headed = [(header.vest_id, each) for each in recordings if (header := each.header("The card"))]
    if len({vest_id for vest_id, _ in headed}) != 1:
        return recordings
    spare = {0: (log.HEADER, headed[-1][1].payloads(log.HEADER)[0])}
    return [Recording(each.number, spare | each.blocks) for each in recordings]


class _Scan:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._blocks: dict[int, dict[int, tuple[int, bytes]]] = defaultdict(dict)
        # A block can be there more than once: FAT leaves old buffer contents after the end of a file.
        self._places: dict[tuple[int, int], set[Place]] = defaultdict(set)

    def run(self, on_progress: Callable[[int], None]) -> list[Recording]:
        offset = 0
        while chunk := self._read(offset, CHUNK + OVERLAP):
            for start, end, kind, number, sequence in log.find_blocks(chunk):
                self._blocks[number].setdefault(sequence, (kind, chunk[start + log.BLOCK_HEAD_SIZE : end]))
                self._places[number, sequence].add((offset + start, offset + end))
            on_progress(offset + min(len(chunk), CHUNK))
            offset += CHUNK
        for number, sequence in list(self._places):
            if sequence + 1 not in self._blocks[number]:
                self._rejoin(number, sequence + 1)
        return [Recording(number, blocks) for number, blocks in self._blocks.items()]

    def _rejoin(self, number: int, sequence: int) -> None:
        """Where a file jumps to a distant cluster, a block is cut in two. Its CRC tells which halves fit."""
        for _, end in self._places[number, sequence - 1]:
            sector_start = end - end % SECTOR
            head = self._read(sector_start, SECTOR)[end % SECTOR :]
            if not log.MAGIC.startswith(head[: len(log.MAGIC)]):
                continue
            for tail in self._tails(number, sequence, sector_start + SECTOR):
                joined = head + tail
                for start, stop, kind, *name in log.find_blocks(joined):
                    if name == [number, sequence]:
                        self._blocks[number][sequence] = (kind, joined[start + log.BLOCK_HEAD_SIZE : stop])
                        return

    def _tails(self, number: int, sequence: int, after: int) -> Iterator[bytes]:
        """The sector in which the next block starts, or else those that FAT would have chosen next."""
        if following := self._places.get((number, sequence + 1)):
            yield from (self._read(start - start % SECTOR, SECTOR) for start, _ in following)
        else:
            ahead, blank = self._read(after, TAIL_SEARCH), bytes(SECTOR)
            sectors = (ahead[start : start + SECTOR] for start in range(0, len(ahead), SECTOR))
            yield from (sector for sector in sectors if sector != blank)

    def _read(self, offset: int, size: int) -> bytes:
        """Always whole sectors, as a raw device demands."""
        self._file.seek(offset)
        return self._file.read(size)
