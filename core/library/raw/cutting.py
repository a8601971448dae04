"""Taking spans of time out of a vest's log. Blocks keep their numbers, so the rest still merges."""

import struct
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby

from touchline.core.readers.tlog import Recording
from touchline.core.span import Span
from touchline.firmware.wire import log

MOVES = sum(mask << shift for shift, mask in (log.STEPS, log.NORTH, log.EAST))
NO_MOVE = log.MOVE_BIAS << log.NORTH[0] | log.MOVE_BIAS << log.EAST[0]


def cut(recording: Recording, spans: Sequence[Span]) -> Recording:
    """Without the fixes and marks in the spans, which are in order and apart."""
    if not spans:
        return recording
    edges_s = [edge for span in spans for edge in (span.start_s, span.end_s)]
    cutters = {log.FIXES: _cut_run, log.MARK: _cut_mark}
    blocks = {
        sequence: (kind, cutters[kind](payload, edges_s) if kind in cutters else payload)
        for sequence, (kind, payload) in recording.blocks.items()
    }
    return Recording(recording.number, blocks)


def relabelled(recording: Recording, label: str) -> Recording:
    blocks = {
        sequence: (kind, payload[: log.HEADER_SIZE] + label.encode() if kind == log.HEADER else payload)
        for sequence, (kind, payload) in recording.blocks.items()
    }
    return Recording(recording.number, blocks)


def _stays(time_ms: int, edges_s: Sequence[float]) -> bool:
    return bisect_right(edges_s, time_ms / 1000) % 2 == 0


def _cut_mark(payload: bytes, edges_s: Sequence[float]) -> bytes:
    if len(payload) < struct.calcsize(log.MARK_FORMAT):
        return b""
    day, ms = struct.unpack_from(log.MARK_FORMAT, payload)
    return payload if _stays(day * log.DAY_MS + ms, edges_s) else b""


def _cut_run(payload: bytes, edges_s: Sequence[float]) -> bytes:
    """A block holds one unbroken run. If a span under 10 s cuts it in two, the longer part stays."""
    count, spare = divmod(len(payload) - log.ANCHOR_SIZE, log.WORD_SIZE)
    if count < 1 or spare:
        return b""
    day, ms, step_ms, lat, lon = struct.unpack_from(log.ANCHOR_FORMAT, payload)
    words = struct.unpack_from(f"<{count}Q", payload, log.ANCHOR_SIZE)
    steps_ms = ((_field(word, log.STEPS) + 1) * step_ms for word in words[1:])
    times_ms = list(accumulate(steps_ms, initial=day * log.DAY_MS + ms))
    parts = groupby(range(count), lambda index: _stays(times_ms[index], edges_s))
    kept = max((list(part) for stays, part in parts if stays), key=len, default=[])
    if len(kept) in (0, count):
        return payload if kept else b""
    first, last = kept[0], kept[-1]
    lat += sum(_field(word, log.NORTH) - log.MOVE_BIAS for word in words[1 : first + 1])
    lon += sum(_field(word, log.EAST) - log.MOVE_BIAS for word in words[1 : first + 1])
    try:
        anchor = struct.pack(log.ANCHOR_FORMAT, *divmod(times_ms[first], log.DAY_MS), step_ms, lat, lon)
    except struct.error:  # off the globe or the calendar, so no reader would take it
        return b""
    # The first word's move would give away the fix before it.
    return anchor + struct.pack(
        f"<{len(kept)}Q", words[first] & ~MOVES | NO_MOVE, *words[first + 1 : last + 1]
    )


def _field(word: int, field: tuple[int, int]) -> int:
    return word >> field[0] & field[1]
