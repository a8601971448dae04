"""A row for each second of play, as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from touchline.core.arrays import Floats
from touchline.core.clock import to_text
from touchline.core.errors import TouchlineError
from touchline.core.saving import save
from touchline.core.value.vest.story import Story

COLUMNS = ("time", "possession", "epv", "concede", "in_play", "ball_x_m", "ball_y_m", "vests", "session")


class NoTimeline(TouchlineError):
    """A timeline that cannot be written."""


def write_timeline(path: Path, stories: Iterable[Story | None]) -> None:
    """One story for each session, or None if it is no match. An unknown value is left empty."""
    matches = [(number, story) for number, story in enumerate(stories, start=1) if story]
    if not matches:
        raise NoTimeline(
            f"{path} was not written: a timeline needs a match, and none was found. "
            "If this was one, give its halves with --period."
        )
    rows: list[Sequence[object]] = [COLUMNS]
    for number, story in matches:
        value, dated = story.value, story.analysis.session.dated
        times = [to_text(time_s, dated=dated) for time_s in story.analysis.frames.time_s.tolist()]
        chances = cells(value.possession, 4), cells(value.score, 6), cells(value.concede, 6)
        ball = cells(value.ball_m.real, 1), cells(value.ball_m.imag, 1)
        facts = value.vests.tolist(), [number] * len(times)
        rows += zip(times, *chances, cells(value.in_play, 4), *ball, *facts, strict=True)
    write_rows(path, rows)


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """For figures and times only: users' text goes through `tables`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    save(path, text.getvalue().encode())


def cells(values: Floats, digits: int) -> list[str]:
    return ["" if np.isnan(value) else f"{value:.{digits}f}" for value in values.tolist()]
