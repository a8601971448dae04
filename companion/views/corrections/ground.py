"""The pitch over the tracks, to be resized by its corners, moved and turned."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QKeyEvent, QPaintEvent, QTransform

from touchline.companion.views import theme
from touchline.companion.views.corrections.editor import Editor
from touchline.companion.views.painting import hairline, paint_disc, painting, point
from touchline.companion.views.pitch.markers import paint_ground
from touchline.companion.views.pitch.markings import markings
from touchline.core.arrays import Points
from touchline.core.geo import bearing_of, heading
from touchline.core.session.pitch import LONGEST_SIDE_M, SHORTEST_SIDE_M, Pitch

CORNERS = -1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j
HANDLES = (
    "top left corner",
    "top right corner",
    "bottom right corner",
    "bottom left corner",
    "whole pitch",
    "turning handle",
)
WHOLE, TURN = 4, 5
HANDLE_PX, REACH_PX = 7, 16
MARGIN = 1.3
CELLS = 320
STEP_M, LONG_STEP_M = 0.5, 2


@dataclass(frozen=True)
class Rectangle:
    """In metres along and across the pitch as it was last saved."""

    centre_m: complex
    half_m: complex
    along: complex = 1

    def handle_m(self, handle: int) -> complex:
        half_m = self.half_m
        corners_m = [complex(half_m.real * way.real, half_m.imag * way.imag) for way in CORNERS]
        return self.centre_m + self.along * [*corners_m, 0, 1.12 * half_m.real][handle]

    def dragged(self, handle: int, by_m: complex) -> "Rectangle":
        """A corner leaves the opposite one where it is."""
        to_m = self.handle_m(handle) + by_m
        if handle == WHOLE:
            return replace(self, centre_m=to_m)
        if handle == TURN:
            return replace(self, along=cmath.rect(1, cmath.phase(to_m - self.centre_m)))
        way, fixed_m = CORNERS[handle], self.handle_m((handle + 2) % 4)
        reach_m = (to_m - fixed_m) / self.along
        length_m, width_m = (
            min(max(side_m, SHORTEST_SIDE_M + 0.1), LONGEST_SIDE_M - 0.1)
            for side_m in (reach_m.real * way.real, reach_m.imag * way.imag)
        )
        diagonal_m = complex(length_m * way.real, width_m * way.imag) * self.along
        return Rectangle(fixed_m + diagonal_m / 2, complex(length_m, width_m) / 2, self.along)


class Ground(Editor):
    moved = pyqtSignal()
    edited = pyqtSignal(Pitch)

    def __init__(self) -> None:
        super().__init__("Pitch over the tracks")
        self.handle = 0
        self.rectangle = Rectangle(0, 1 + 1j)
        self._saved: Pitch | None = None
        self._before: Rectangle | None = None
        self._drag: tuple[Rectangle, complex] | None = None
        self._tracks, self._reach_m = QImage(), 1 + 1j

    @property
    def pitch(self) -> Pitch:
        """As it is drawn now."""
        assert self._saved
        turn, drawn = complex(heading(self._saved.bearing_deg)), self.rectangle
        centre, size_m = self._saved.centre.shifted(drawn.centre_m * turn), 2 * drawn.half_m
        return Pitch(centre, bearing_of(drawn.along * turn) % 180, size_m.real, size_m.imag, "corners")

    @property
    def is_moved(self) -> bool:
        return self._before is not None

    def show_pitch(self, pitch: Pitch, places_m: Points) -> None:
        """`places_m` are east + i north of its centre. An edit that is under way is left alone."""
        if self._before:
            return
        self._saved, self.rectangle = pitch, Rectangle(0, complex(pitch.length_m, pitch.width_m) / 2)
        located_m = pitch.locate(places_m, pitch.centre)
        x_m, y_m = (
            MARGIN * max(half_m, 12, float(np.quantile(np.abs(side_m), 0.98)))
            for half_m, side_m in ((pitch.length_m / 2, located_m.real), (pitch.width_m / 2, located_m.imag))
        )
        self._reach_m = complex(x_m, y_m)
        cells = round(CELLS * y_m / x_m) + 1, CELLS
        visits = np.histogram2d(located_m.imag, located_m.real, cells, [(-y_m, y_m), (-x_m, x_m)])[0]
        pixels = np.empty((*cells, 4), np.uint8)
        pixels[:] = QColor(theme.colours().marker_chosen).getRgb()
        pixels[..., 3] = 230 * np.minimum(np.sqrt(visits / max(6, np.quantile(visits, 0.995))), 1)
        self._tracks = QImage(pixels.tobytes(), CELLS, cells[0], QImage.Format.Format_RGBA8888).copy()
        self._draw(self.rectangle)

    def on_screen(self, handle: int) -> QPointF:
        return self._to_screen().map(point(self.rectangle.handle_m(handle)))

    def commit(self) -> None:
        before, self._before, self._drag = self._before, None, None
        if before and before != self.rectangle:
            self.edited.emit(Pitch.from_corners(self.pitch.corners_deg))

    def abandon(self) -> bool:
        if before := self._before:
            self._draw(before)
            self.commit()
        return before is not None

    def press(self, at: QPointF) -> None:
        if (handle := self._under(at)) is not None:
            self.handle, self._before = handle, self._before or self.rectangle
            self._drag = self.rectangle, self._in_metres(at)
            self.update()

    def drag(self, to: QPointF) -> None:
        if self._drag:
            held, from_m = self._drag
            self._draw(held.dragged(self.handle, self._in_metres(to) - from_m))

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        shapes, handle = Qt.CursorShape, self._under(at)
        diagonals = shapes.SizeFDiagCursor, shapes.SizeBDiagCursor
        by_handle = (*diagonals, *diagonals, shapes.SizeAllCursor, shapes.SizeVerCursor)
        return shapes.ArrowCursor if handle is None else by_handle[handle]

    def action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        step_m = LONG_STEP_M if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else STEP_M
        key = Qt.Key
        ways: dict[int, complex] = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Up: 1j, key.Key_Down: -1j}
        if way := ways.get(event.key()):
            return partial(self._nudge, way * step_m)
        return self._next_handle if event.key() == key.Key_Space else None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self._saved:
            return
        colours, drawn, reach_m = theme.colours(), self.rectangle, self._reach_m
        with painting(self) as painter:
            paint_ground(painter, QRectF(self.rect()))
            painter.setTransform(self._to_screen())
            ground = QRectF(-reach_m.real, -reach_m.imag, 2 * reach_m.real, 2 * reach_m.imag)
            painter.drawImage(ground, self._tracks)
            painter.translate(drawn.centre_m.real, drawn.centre_m.imag)
            painter.rotate(math.degrees(cmath.phase(drawn.along)))
            painter.strokePath(markings(self.pitch), hairline(colours.marker, 1.6))
            painter.setPen(hairline(colours.marker, 1))
            painter.drawLine(QLineF(drawn.half_m.real, 0, 1.12 * drawn.half_m.real, 0))
            painter.resetTransform()
            for handle in range(len(HANDLES)):
                is_held = handle == self.handle and self.hasFocus()
                colour = colours.ball if is_held else colours.marker
                paint_disc(painter, self.on_screen(handle), HANDLE_PX + 3 * is_held, colour)

    def _nudge(self, by_m: complex) -> None:
        self._before = self._before or self.rectangle
        self._draw(self.rectangle.dragged(self.handle, by_m))

    def _next_handle(self) -> None:
        self.handle = (self.handle + 1) % len(HANDLES)
        self._draw(self.rectangle)

    def _draw(self, rectangle: Rectangle) -> None:
        self.rectangle = rectangle
        self.setAccessibleDescription(f"The arrow keys move the {HANDLES[self.handle]}")
        self.update()
        self.moved.emit()

    def _under(self, at: QPointF) -> int | None:
        near = (one for one in range(len(HANDLES)) if QLineF(at, self.on_screen(one)).length() < REACH_PX)
        drawn = self.rectangle
        place_m = (self._in_metres(at) - drawn.centre_m) / drawn.along
        on_pitch = abs(place_m.real) < drawn.half_m.real and abs(place_m.imag) < drawn.half_m.imag
        return next(near, WHOLE if on_pitch else None)

    def _to_screen(self) -> QTransform:
        scale = min(self.width() / self._reach_m.real, self.height() / self._reach_m.imag) / 2
        return QTransform(scale, 0, 0, -scale, self.width() / 2, self.height() / 2)

    def _in_metres(self, at: QPointF) -> complex:
        place_m = self._to_screen().inverted()[0].map(at)
        return complex(place_m.x(), place_m.y())
