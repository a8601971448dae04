"""The squad on a map, where players with like cards lie close."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, qGray
from PyQt6.QtWidgets import QSizePolicy, QWidget

from touchline.companion.reports.positions import axis_ends
from touchline.companion.views import theme
from touchline.core.players.positions.likeness import FEWEST_ON_MAP, SquadMap
from touchline.core.tactics.labels import USUAL_LINE

if TYPE_CHECKING:
    from touchline.core.players.positions.squad import Member

RADIUS_PX, APART_PX, NAME_PX = 17, 72, 84
Align = Qt.AlignmentFlag


class Likeness(QWidget):
    picked = pyqtSignal(int)
    """A player's id."""

    def __init__(self) -> None:
        super().__init__()
        self.members: Sequence[Member] = ()
        self._map: SquadMap | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Squad map")

    def show_map(self, members: Sequence[Member], found: SquadMap | None) -> None:
        self.members, self._map = members, found
        self.update()

    def places(self) -> list[QPointF]:
        from touchline.companion.views.session.pitch_view import apart

        if not self._map:
            return []
        points, room = self._map.points, QRectF(self.rect()).adjusted(90, 62, -90, -78)
        across, up = (
            (values - (values.min() + values.max()) / 2) / max(np.ptp(values), 1)
            for values in (points.real, points.imag)
        )
        offsets = zip(across * room.width(), -up * room.height(), strict=True)
        return apart([room.center() + QPointF(*offset) for offset in offsets], APART_PX)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        for member, place in zip(self.members, self.places(), strict=False):
            if event and QLineF(event.position(), place).length() <= RADIUS_PX:
                self.picked.emit(member.player.id)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colours().muted))
            if not self._map:
                advice = (
                    f"Fill in different cards for at least {FEWEST_ON_MAP} players to see who is like whom."
                )
                painter.drawText(self.rect(), Align.AlignCenter, advice)
                return
            self._paint_axes(painter, self._map)
            for member, place in zip(self.members, self.places(), strict=True):
                self._paint_member(painter, member, place)

    def _paint_axes(self, painter: QPainter, found: SquadMap) -> None:
        whole, (left, right), (down, up) = QRectF(self.rect()), axis_ends(found.across), axis_ends(found.up)
        painter.drawText(whole, Align.AlignBottom | Align.AlignLeft, left and f"← {left}")
        painter.drawText(whole, Align.AlignBottom | Align.AlignRight, right and f"{right} →")
        frame = whole.adjusted(24, 1, -1, -24)
        painter.save()
        painter.translate(0, frame.bottom())
        painter.rotate(-90)
        side = QRectF(0, 0, frame.height(), 20)
        painter.drawText(side, Align.AlignLeft, down and f"← {down}")
        painter.drawText(side, Align.AlignRight, up and f"{up} →")
        painter.restore()
        painter.setPen(QColor(theme.colours().line))
        painter.drawRoundedRect(frame, 6, 6)

    def _paint_member(self, painter: QPainter, member: Member, place: QPointF) -> None:
        assert member.suitability
        colours, position, font = theme.colours(), member.suitability.positions[0], self.font()
        disc = QRectF(-RADIUS_PX, -RADIUS_PX, 2 * RADIUS_PX, 2 * RADIUS_PX).translated(place)
        painter.setPen(QColor(colours.text))
        painter.setFont(font)
        name = painter.fontMetrics().elidedText(member.player.name, Qt.TextElideMode.ElideRight, NAME_PX)
        painter.drawText(
            QRectF(place.x() - NAME_PX / 2, disc.bottom() + 2, NAME_PX, 18), Align.AlignCenter, name
        )
        fill = QColor(colours.series[USUAL_LINE.get(position, -1)])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawEllipse(disc)
        font.setPixelSize(11)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(colours.on_marker if qGray(fill.rgb()) > 120 else colours.on_accent))
        painter.drawText(disc, Align.AlignCenter, position)
