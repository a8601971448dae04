"""Periods, drills and stints, to be moved with the mouse or the keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent

from touchline.companion import words
from touchline.companion.views.corrections.chart import Chart, least_height_px, paint_chart, paint_choice
from touchline.companion.views.corrections.editor import Editor
from touchline.companion.views.corrections.lanes import Grip, Lane
from touchline.companion.views.painting import Backdrop, painting
from touchline.core.session.session import Period, Session
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.session.activity import Activity

Key, Modifier = Qt.Key, Qt.KeyboardModifier
GRIP_PX, LEAST_DRAG_PX = 6, 3
STEPS_S = {Modifier.ShiftModifier: 5, Modifier.ControlModifier: 60}
CLOSEST_S = 120


class Timeline(Editor):
    chosen = pyqtSignal()
    """The choice of piece, or the piece itself, has changed."""
    edited = pyqtSignal(Lane, str)
    """With a phrase for what was done."""

    def __init__(self) -> None:
        super().__init__("Timeline")
        self.lanes: list[Lane] = []
        self.row, self.index = 0, 0
        self.grip: Grip = "start"
        self.shown = self._extent = Span(0, 1)
        self._behind: tuple[Session, Activity] | None = None
        self._backdrop = Backdrop(self)
        self._before: Lane | None = None
        """The chosen lane as it was, while it is being edited."""
        self._drag: Callable[[float], object] | None = None
        self._pressed_x: float | None = None
        self._held_chart = self.chart
        """As it was when the drag began, since dragging the axis moves it."""

    @property
    def lane(self) -> Lane:
        return self.lanes[self.row]

    @property
    def piece(self) -> Span | None:
        return self.lane.pieces[self.index] if self.lane.pieces else None

    @property
    def chart(self) -> Chart:
        return Chart(QRectF(self.rect()), self.shown, tuple(self.lanes))

    def show_lanes(self, lanes: Sequence[Lane], session: Session, activity: Activity) -> None:
        """The choice stays, and so does an edit that is under way."""
        held = self.lane if self.lanes else None
        self.lanes = [held if held and self._before and lane.vest == held.vest else lane for lane in lanes]
        self._behind = session, activity
        if self._extent != lanes[0].limits[0]:
            self.shown = self._extent = lanes[0].limits[0]
        self.setMinimumHeight(least_height_px(lanes))
        row = next((row for row, lane in enumerate(lanes) if held and lane.vest == held.vest), 0)
        self.choose(row, self.index)

    def clear(self) -> None:
        self.lanes, self.row, self.index = [], 0, 0
        self._before = self._drag = self._behind = None
        self._extent = Span(0, 1)

    def choose(self, row: int, index: int | None, grip: Grip | None = None) -> None:
        self.row, self.grip = row, grip or self.grip
        self.index = max(0, min(index or 0, len(self.lane.pieces) - 1))
        when = f"{self.lane.noun} {words.times(self.piece)}" if self.piece else f"no {self.lane.noun}"
        self.setAccessibleDescription(f"{self.lane.title}, {when}")
        self.update()
        self.chosen.emit()

    def move_to(self, grip: Grip, time_s: float) -> None:
        if piece := self.piece:
            self._edit(self.lane.moved(self.index, grip, time_s - _time_s(piece, grip)))
            self.commit()

    def add(self, at_s: float | None = None) -> None:
        self._edit(self.lane.with_another(at_s))
        self.commit()

    def remove(self) -> None:
        if self.piece:
            self._edit(self.lane.without(self.index))
            self.commit()

    def flip(self) -> None:
        if isinstance(piece := self.piece, Period):
            self._edit(self.lane.having(self.index, piece.flipped()))
            self.commit("flip the direction")

    def zoom(self, factor: float, about_s: float | None = None) -> None:
        """By default about the chosen end."""
        about_s = self._place_s() if about_s is None else about_s
        length_s = max(CLOSEST_S, self.shown.duration_s / factor)
        self._show(about_s - (about_s - self.shown.start_s) * length_s / self.shown.duration_s, length_s)

    def commit(self, phrase: str = "") -> None:
        before, self._before, self._drag = self._before, None, None
        if before and before != self.lane:
            more = len(self.lane.pieces) - len(before.pieces)
            verb = "add" if more > 0 else "remove" if more else "move"
            self.edited.emit(self.lane, phrase or f"{verb} a {before.noun}")

    def abandon(self) -> bool:
        if before := self._before:
            self._edit(before)
            self.commit()
        return before is not None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not (behind := self._behind):
            return
        chart = self.chart
        picture = self._backdrop.picture(
            (chart, self.row, behind), lambda painter: paint_chart(painter, chart, *behind, self.row)
        )
        with painting(self) as painter:
            painter.drawPixmap(0, 0, picture)
            painter.setClipRect(chart.plot.adjusted(-5, 0, 5, 0))
            if piece := self.piece:
                paint_choice(painter, chart.box(self.row, piece), self.grip if self.hasFocus() else None)

    def press(self, at: QPointF) -> None:
        self.commit()
        chart, (row, index, grip) = self.chart, self._under(at)
        from_s, start_s, self._pressed_x = chart.time_s(at.x()), self.shown.start_s, at.x()
        if row is None:
            self._drag = lambda to_s: self._show(start_s + from_s - to_s, chart.shown.duration_s)
        else:
            self.choose(row, index, grip if grip != "whole" else None)
            lane = self.lane
            if grip and index is not None:
                self._drag = lambda to_s: self._edit(lane.moved(index, grip, to_s - from_s))
            elif at.x() >= chart.plot.left():
                self._drag = lambda to_s: self._edit(lane.drawn(from_s, to_s))
        self._held_chart = chart

    def drag(self, to: QPointF) -> None:
        if self._drag and (self._pressed_x is None or abs(to.x() - self._pressed_x) >= LEAST_DRAG_PX):
            self._pressed_x = None
            self._drag(self._held_chart.time_s(to.x()))

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        shapes = Qt.CursorShape
        row, _, grip = self._under(at)
        if grip:
            return shapes.OpenHandCursor if grip == "whole" else shapes.SizeHorCursor
        if row is None and self.shown != self._extent:
            return shapes.OpenHandCursor
        return shapes.CrossCursor if row is not None and self.chart.plot.contains(at) else shapes.ArrowCursor

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        if event and self.cursor_at(event.position()) == Qt.CursorShape.CrossCursor:
            self.add(self.chart.time_s(event.position().x()))

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if not event:
            return
        turn, shown = event.angleDelta(), self.shown
        if event.modifiers() & Modifier.ControlModifier:
            self.zoom(1.002 ** turn.y(), self.chart.time_s(event.position().x()))
        elif turn.x():
            self._show(shown.start_s - turn.x() / 1200 * shown.duration_s, shown.duration_s)
        else:
            event.ignore()

    def action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        if not self.lanes:
            return None
        step_s = next((step_s for held, step_s in STEPS_S.items() if event.modifiers() & held), 0)
        sideways = partial(self._nudge, step_s) if step_s else self._step
        actions: dict[int, Callable[[], object]] = {
            Key.Key_Left: partial(sideways, -1),
            Key.Key_Right: partial(sideways, 1),
            Key.Key_Up: partial(self._climb, -1),
            Key.Key_Down: partial(self._climb, 1),
            **dict.fromkeys((Key.Key_Insert, Key.Key_A), self.add),
            **dict.fromkeys((Key.Key_Delete, Key.Key_Backspace), self.remove),
            **dict.fromkeys((Key.Key_Plus, Key.Key_Equal), partial(self.zoom, 2)),
            Key.Key_Minus: partial(self.zoom, 0.5),
            Key.Key_F: self.flip,
        }
        return actions.get(event.key())

    def _under(self, at: QPointF) -> tuple[int | None, int | None, Grip | None]:
        """The lane, its nearest piece, and the part of that piece which is there."""
        chart = self.chart
        if (row := chart.lane_at(at.y())) is None:
            return None, None, None
        index = self.lanes[row].nearest(chart.time_s(at.x()))
        if index is None or not chart.plot.adjusted(-GRIP_PX, 0, GRIP_PX, 0).contains(at):
            return row, index, None
        box = chart.box(row, self.lanes[row].pieces[index])
        if min(abs(at.x() - box.left()), abs(at.x() - box.right())) <= GRIP_PX:
            return row, index, "start" if at.x() < box.center().x() else "end"
        return row, index, "whole" if box.left() < at.x() < box.right() else None

    def _edit(self, lane: Lane) -> None:
        self._before = before = self._before or self.lane
        self.lanes[self.row] = lane
        changed = (index for index, piece in enumerate(lane.pieces) if piece not in before.pieces)
        self.choose(self.row, next(changed, self.index))

    def _nudge(self, step_s: int, way: int) -> None:
        if self.piece:
            self._edit(self.lane.moved(self.index, self.grip, way * step_s))
            self._reveal()

    def _step(self, way: int) -> None:
        """To the next end along the lane."""
        self.commit()
        end = min(max(2 * self.index + (self.grip == "end") + way, 0), 2 * len(self.lane.pieces) - 1)
        self.choose(self.row, end // 2, "end" if end % 2 else "start")
        self._reveal()

    def _climb(self, way: int) -> None:
        self.commit()
        row = min(max(self.row + way, 0), len(self.lanes) - 1)
        self.choose(row, self.lanes[row].nearest(self._place_s()))
        self._reveal()

    def _place_s(self) -> float:
        return _time_s(self.piece, self.grip) if self.piece else self.shown.start_s

    def _reveal(self) -> None:
        if not self.shown.start_s <= (place_s := self._place_s()) <= self.shown.end_s:
            self._show(place_s - self.shown.duration_s / 2, self.shown.duration_s)

    def _show(self, start_s: float, length_s: float) -> None:
        length_s = min(length_s, self._extent.duration_s)
        start_s = min(max(start_s, self._extent.start_s), self._extent.end_s - length_s)
        self.shown = Span(start_s, start_s + length_s)
        self.update()


def _time_s(piece: Span, grip: Grip) -> float:
    return piece.end_s if grip == "end" else piece.start_s
