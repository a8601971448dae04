"""The pitch, and the layers that are drawn on it."""

from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPainterPath, QTransform
from PyQt6.QtWidgets import QFrame, QSizePolicy

from touchline.companion.views.pitch.markers import (
    Marker,
    apart,
    bearings,
    heat_colours,
    paint_captions,
    paint_ground,
    paint_markers,
    tag,
)
from touchline.companion.views.pitch.markings import around, markings, outline, paint_grass, paint_markings
from touchline.companion.views.widgets import tip
from touchline.core.arrays import Floats
from touchline.core.session.pitch import Pitch

EVERYWHERE = QRectF(-1000, -1000, 2000, 2000)
GRASS_Z, HEAT_Z, LINES_Z, LAYER_Z, PLAYERS_Z = range(5)


class Layer(pg.GraphicsObject):  # type: ignore[misc]
    """Lets a function paint in metres from the centre spot, attacking +x."""

    def __init__(self, draw: Callable[[QPainter], None], z: int = LAYER_Z) -> None:
        super().__init__()
        self._draw = draw
        self.setZValue(z)

    def boundingRect(self) -> QRectF:
        return EVERYWHERE

    def paint(self, painter: QPainter, *style: object) -> None:
        painter.save()
        self._draw(painter)
        painter.restore()


class PitchView(pg.GraphicsView):  # type: ignore[misc]
    """Shows a marker for each player. Clicking one picks her."""

    picked = pyqtSignal(int)

    def __init__(self, marker_px: int, *, spread: bool = False) -> None:
        super().__init__(background=None)
        self.pitch: Pitch | None = None
        self.names: Sequence[str] = ()
        self.xy_m: Floats = np.empty((0, 2))
        self.chosen: int | None = None
        self._radius_px, self._spread = marker_px / 2, spread
        self.spacing_px = marker_px + 2
        self._captions = "", ""
        self._lines = QPainterPath()
        self._box = pg.ViewBox(lockAspect=True, enableMouse=False, enableMenu=False)
        self.heat = pg.ImageItem(axisOrder="col-major")
        self.heat.setZValue(HEAT_Z)
        self.setCentralItem(self._box)
        # The rounded corners show whatever is behind them, in any theme.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.setAntialiasing(True)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName("Pitch")
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.add(self.heat)
        for draw, z in ((self._grass, GRASS_Z), (self._markings, LINES_Z), (self._players, PLAYERS_Z)):
            self.add(Layer(draw, z))

    def add(self, item: pg.GraphicsObject) -> None:
        self._box.addItem(item, ignoreBounds=True)

    def set_pitch(self, pitch: Pitch, *, attacking: bool, legend: str = "") -> None:
        self.pitch, self._lines = pitch, markings(pitch)
        self._captions = legend, bearings(pitch, attacking=attacking)
        self._box.setRange(around(pitch), padding=0)

    def set_players(self, names: Sequence[str], xy_m: Floats, chosen: int | None) -> None:
        """NaN hides a player."""
        self.names, self.xy_m, self.chosen = names, xy_m, chosen
        self.viewport().update()

    def set_heat(self, heat: Floats | None) -> None:
        self.heat.hide()
        if heat is not None and heat.any() and self.pitch:
            self.heat.setImage(heat_colours(heat), levels=(0, 255), rect=outline(self.pitch))
            self.heat.show()

    def marker_text(self, index: int) -> str:
        return tag(self.names[index])

    def markers(self) -> dict[int, tuple[QPointF, QPointF]]:
        """Where each player in view is, and where her marker is, in pixels. The chosen one is last."""
        present = sorted(
            np.flatnonzero(~np.isnan(self.xy_m[:, 0])).tolist(), key=lambda one: one == self.chosen
        )
        to_pixels = self._box.childTransform() * self._box.sceneTransform()
        places = [to_pixels.map(QPointF(*self.xy_m[index])) for index in present]
        shown = apart(places, self.spacing_px) if self._spread else places
        return dict(zip(present, zip(places, shown, strict=True), strict=True))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._player_at(event.position())) is not None:
            self.picked.emit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self._player_at(event.position())
        self.setToolTip("" if index is None else tip(self.names[index]))
        self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_ground(painter, self.sceneRect())

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        paint_captions(painter, self.sceneRect(), *self._captions)

    def _player_at(self, point: QPointF) -> int | None:
        on_top_first = reversed(self.markers().items())
        return next(
            (index for index, (_, at) in on_top_first if QLineF(at, point).length() <= self._radius_px), None
        )

    def _grass(self, painter: QPainter) -> None:
        if self.pitch:
            paint_grass(painter, self.pitch)

    def _markings(self, painter: QPainter) -> None:
        paint_markings(painter, self._lines)

    def _players(self, painter: QPainter) -> None:
        painter.setWorldTransform(QTransform())
        markers = [
            Marker(place, shown, self.marker_text(index), index == self.chosen)
            for index, (place, shown) in self.markers().items()
        ]
        paint_markers(painter, markers, self._radius_px)
