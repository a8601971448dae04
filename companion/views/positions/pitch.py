"""Discs on a pitch: a player's twelve probabilities, or a line-up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QSizePolicy, QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import hairline, paint_text, painting, square, tinted
from touchline.companion.views.pitch.markers import paint_ground
from touchline.companion.views.pitch.markings import markings, paint_grass
from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.tactics.formations import FULL_PITCH_M
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.players.positions.estimate import Suitability

FULL_PITCH = Pitch(Place(0, 0), 0, *FULL_PITCH_M, "provider")
MARGIN_M, DISC_M, LARGEST_DISC_PX = 3, 6.2, 29
SPOTS_M = {
    "GK": -45 + 0j,
    "CB": -29 + 0j,
    "LB": -25 + 23j,
    "RB": -25 - 23j,
    "CDM": -13 + 0j,
    "CM": 3 + 0j,
    "CAM": 19 + 0j,
    "LM": 3 + 23j,
    "RM": 3 - 23j,
    "LW": 30 + 23j,
    "RW": 30 - 23j,
    "ST": 38 + 0j,
}


@dataclass(frozen=True)
class Disc:
    spot_m: complex
    position: str
    probability: float | None
    solid: bool
    caption: str = ""


class DiscPitch(QWidget):
    """The ring round each disc is filled as far as its probability."""

    picked = pyqtSignal(str)

    def __init__(self, parent: QWidget | None = None, disc_m: float = DISC_M) -> None:
        super().__init__(parent)
        self.discs: Sequence[Disc] = ()
        self.chosen: str | None = None
        self._message, self._disc_m = "", disc_m
        self.setMinimumSize(280, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Pitch")

    def show_discs(self, discs: Sequence[Disc], message: str = "") -> None:
        self.discs, self._message = discs, message
        spoken = (f"{ROLE_NAMES[one.position]} {one.caption} {_figure(one)}" for one in discs)
        self.setAccessibleDescription(message or ", ".join(spoken))
        self.update()

    def centre_of(self, disc: Disc) -> QPointF:
        return QRectF(self.rect()).center() + QPointF(disc.spot_m.real, -disc.spot_m.imag) * self._px_per_m

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        for disc in self.discs:
            if event and (event.position() - self.centre_of(disc)).manhattanLength() < 1.4 * self._radius_px:
                self.picked.emit(disc.position)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours = theme.colours()
        with painting(self) as painter:
            paint_ground(painter, QRectF(self.rect()))
            painter.translate(QRectF(self.rect()).center())
            painter.scale(self._px_per_m, self._px_per_m)
            paint_grass(painter, FULL_PITCH)
            painter.setOpacity(0.25 if self._message else 0.6)
            painter.strokePath(markings(FULL_PITCH), hairline(colours.pitch_line, 1))
            painter.setOpacity(1)
            painter.resetTransform()
            for disc in self.discs:
                self._paint_one(painter, disc)
            set_size(painter, 15)
            paint_text(painter, QRectF(self.rect()), self._message, colours.marker, centred=True)

    @property
    def _px_per_m(self) -> float:
        length_m, width_m = (side_m + 2 * MARGIN_M for side_m in FULL_PITCH_M)
        return min(self.width() / length_m, self.height() / width_m)

    @property
    def _radius_px(self) -> float:
        return min(self._disc_m * self._px_per_m, LARGEST_DISC_PX)

    def _paint_one(self, painter: QPainter, disc: Disc) -> None:
        colours, radius = theme.colours(), self._radius_px
        box = square(self.centre_of(disc), radius)
        painter.setPen(QPen(tinted(colours.marker, 0.22), 4))
        painter.setBrush(QColor(colours.marker if disc.solid else colours.pitch))
        painter.drawEllipse(box)
        painter.setPen(QPen(QColor(colours.marker_chosen), 4, cap=Qt.PenCapStyle.FlatCap))
        painter.drawArc(box, 90 * 16, -round(360 * 16 * (disc.probability or 0)))
        if disc.position == self.chosen:
            painter.setPen(QPen(QColor(colours.marker), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(box.adjusted(-5, -5, 5, 5))
        ink, size_px = colours.on_marker if disc.solid else colours.sidebar_text, max(9, round(0.48 * radius))
        under = QRectF(box.center().x() - 2 * radius, box.bottom() + 3, 4 * radius, 17)
        for area, text, text_px, colour, bold in (
            (box.translated(0, -0.55 * size_px), disc.position, size_px - 1, ink, False),
            (box.translated(0, 0.55 * size_px), _figure(disc), size_px, ink, disc.solid),
            (under, disc.caption, 13, colours.marker, True),
        ):
            set_size(painter, text_px, bold=bold)
            paint_text(painter, area.adjusted(-4, 0, 4, 0), text, colour, centred=True)


class SuitedPitch(DiscPitch):
    def show_suitability(self, suitability: Suitability | None) -> None:
        if suitability is None:
            self.show_discs((), "No skills card yet")
            return
        self.show_discs(
            [
                Disc(SPOTS_M[position], position, probability, position in suitability.positions)
                for position, probability in suitability.probabilities.items()
            ]
        )


def _figure(disc: Disc) -> str:
    return words.UNKNOWN if disc.probability is None else words.chance(disc.probability)
