"""The squad on a map, where players with like cards lie close."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, qGray
from PyQt6.QtWidgets import QSizePolicy, QWidget

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import paint_pill, paint_text, painting, square
from touchline.companion.views.pitch.markers import apart
from touchline.companion.words.positions import axis_ends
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
        with painting(self) as painter:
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
        colours, position = theme.colours(), member.suitability.positions[0]
        set_size(painter, 13)
        under = QRectF(place.x() - NAME_PX / 2, place.y() + RADIUS_PX + 2, NAME_PX, 18)
        paint_text(painter, under, member.player.name, colours.text, centred=True)
        fill = colours.series[USUAL_LINE.get(position, -1)]
        ink = colours.on_marker if qGray(QColor(fill).rgb()) > 120 else colours.on_accent
        paint_pill(painter, square(place, RADIUS_PX), fill, RADIUS_PX)
        set_size(painter, 11, bold=True)
        paint_text(painter, square(place, RADIUS_PX), position, ink, centred=True)
