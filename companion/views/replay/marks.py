"""What the replay's scrubber points to: tags, the model's big moments, and presses of a vest's button."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.pitchside.tagger import describe
from touchline.core.players.tags import EVENTS, PlacedTag, column_of_vest, frame_at

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.value.vest.story import Story

Kind = Literal["touch", "moment", "button", "chance", "goal"]
KINDS: tuple[Kind, ...] = ("touch", "moment", "button", "chance", "goal")
"""Each is drawn over those before it."""
LEGEND = "● goal  ○ chance  ◆ estimated big moment  ▼ vest's button  | other tag. Ours are above the line."


class Mark(NamedTuple):
    frame: int
    kind: Kind
    text: str
    ours: bool = True


def marks_of(analysis: Analysis, tags: Sequence[PlacedTag], story: Story | None) -> list[Mark]:
    marks = [*map(_tag, tags), *_presses(analysis)]
    for whose, ours in (("Our", True), ("Their", False)):
        marks += [
            Mark(
                one.frame,
                "moment",
                f"{whose} big moment: an estimated {words.chance(one.chance)} chance of a goal",
                ours,
            )
            for one in (story.moments(ours=ours) if story else ())
        ]
    return sorted(marks, key=lambda mark: KINDS.index(mark.kind))


def paint_mark(painter: QPainter, mark: Mark, at: QPointF) -> None:
    """Shape and side say it all, so colour is only a help."""
    colours = theme.colours()
    colour = QColor(colours.series[0 if mark.ours else 1])
    painter.setPen(Qt.PenStyle.NoPen)
    match mark.kind:
        case "touch":
            painter.fillRect(QRectF(at.x() - 0.5, at.y(), 1, 6), QColor(colours.muted))
        case "moment":
            painter.setBrush(QColor(colours.muted))
            painter.drawPolygon(_outline(at, (0, -4), (3.5, 0), (0, 4), (-3.5, 0)))
        case "button":
            painter.setBrush(QColor(colours.series[2]))
            painter.drawPolygon(_outline(at, (-5, -4), (5, -4), (0, 5)))
        case "chance":
            painter.setPen(QPen(colour, 1.8))
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(at, 3.6, 3.6)
        case "goal":
            painter.setPen(QPen(QColor(colours.surface), 1))
            painter.setBrush(colour)
            painter.drawEllipse(at, 6, 6)


def _outline(at: QPointF, *corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([at + QPointF(*corner) for corner in corners])


def _tag(placed: PlacedTag) -> Mark:
    outcome = EVENTS[placed.tag.event].outcome or ""
    kind: Kind = "goal" if "goal" in outcome else "chance" if outcome else "touch"
    return Mark(placed.frame, kind, describe(placed.name, placed.tag.event), not outcome.endswith("against"))


def _presses(analysis: Analysis) -> Iterable[Mark]:
    for track in (appearance.track for appearance in analysis.session.appearances):
        for time_s in track.marks_s.tolist():
            if (frame := frame_at(analysis, time_s)) is not None:
                column = column_of_vest(analysis, track.key, time_s)
                name = track.name if column is None else analysis.players[column].name
                yield Mark(frame, "button", f"{name} · Button pressed")
