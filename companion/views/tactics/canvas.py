"""A picture on which the coach marks a pitch's corners."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QImage, QKeyEvent, QMouseEvent, QPaintEvent
from PyQt6.QtWidgets import QWidget

from touchline.companion.views import theme
from touchline.companion.views.painting import hairline, paint_disc, painting, point, polygon
from touchline.companion.views.pitch.markers import paint_ground
from touchline.core.arrays import Points

if TYPE_CHECKING:
    from touchline.core.tactics.picture import HotZones, Picture

MARGIN_PX, HANDLE_PX, NUDGE_PX = 16, 7, 3
NUDGES: dict[int, complex] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -1j,
    Qt.Key.Key_Down: 1j,
}


class Canvas(QWidget):
    """A click adds a corner or takes hold of the nearest. Space picks the next, and the arrows move it."""

    marked = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.corners: list[complex] = []
        """In the file's pixels."""
        self.zones: HotZones | None = None
        self._image, self._size, self._held = QImage(), 1 + 1j, 0
        self.setAccessibleName("Heat map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_picture(self, picture: Picture) -> None:
        rows, columns, _ = picture.rgb.shape
        self._image = QImage(
            picture.rgb.tobytes(), columns, rows, 3 * columns, QImage.Format.Format_RGB888
        ).copy()
        self._size = complex(columns, rows) * picture.scale
        self.clear()

    def clear(self) -> None:
        self._set([])

    def mark_whole_picture(self) -> None:
        self._set([0j, complex(self._size.real), self._size, 1j * self._size.imag])
        self.setFocus()

    def on_screen(self, points: Points) -> Points:
        origin, zoom = self._placing()
        return origin + zoom * points

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event:
            point = self._in_picture(event)
            away_px = np.abs(np.array(self.corners) - point) * self._placing()[1]
            if len(self.corners) < 4 and not (away_px < 2 * HANDLE_PX).any():
                self.corners.append(point)
            self._held = int(np.abs(np.array(self.corners) - point).argmin())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self.corners:
            self.corners[self._held] = self._in_picture(event)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.marked.emit()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and self.corners and event.key() in NUDGES:
            self.corners[self._held] += NUDGES[event.key()] * NUDGE_PX / self._placing()[1]
        elif event and self.corners and event.key() == Qt.Key.Key_Space:
            self._held = (self._held + 1) % len(self.corners)
        else:
            super().keyPressEvent(event)
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in NUDGES and not event.isAutoRepeat():
            self.marked.emit()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours = theme.colours()
        with painting(self) as painter:
            paint_ground(painter, QRectF(self.rect()))
            painter.drawImage(polygon(self.on_screen(np.array([0, self._size]))).boundingRect(), self._image)
            corners = self.on_screen(np.array(self.corners, dtype=complex))
            if len(corners) == 4:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for colour, width_px in ((colours.on_marker, 3.5), (colours.marker, 1.5)):
                    painter.setPen(hairline(colour, width_px))
                    painter.drawPolygon(polygon(corners[np.argsort(np.angle(corners - corners.mean()))]))
            for index, corner in enumerate(corners.tolist()):
                held = index == self._held and self.hasFocus()
                paint_disc(
                    painter, point(corner), HANDLE_PX, colours.marker_chosen if held else colours.marker
                )
            if self.zones:
                *zones, centroid = self.on_screen(np.r_[self.zones.zones, self.zones.centroid]).tolist()
                for number, zone in enumerate(zones, start=1):
                    paint_disc(painter, point(zone), 10, colours.marker, str(number))
                paint_disc(painter, point(centroid), 12, colours.marker_chosen, "+")

    def _set(self, corners: list[complex]) -> None:
        self.corners, self._held = corners, 0
        self.update()
        self.marked.emit()

    def _placing(self) -> tuple[complex, float]:
        room = complex(self.width(), self.height())
        inside = room - 2 * MARGIN_PX * (1 + 1j)
        zoom = max(min(inside.real / self._size.real, inside.imag / self._size.imag), 1e-3)
        return (room - zoom * self._size) / 2, zoom

    def _in_picture(self, event: QMouseEvent) -> complex:
        origin, zoom = self._placing()
        x, y = np.clip((event.position().x(), event.position().y()), 0, (self.width(), self.height()))
        return (complex(x, y) - origin) / zoom
