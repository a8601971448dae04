"""Three facts and who has played least, as large as fits. Black on white in any theme, for sunlight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import painting, part_of, side_by_side

if TYPE_CHECKING:
    from touchline.companion.words.half_time import Fact
    from touchline.core.players.season.shares import Share

LEAST_SHOWN = 4
PAD_PX, SMALLEST_PX, NOTE_PX = 22, 18, 17
_LEFT, _WRAP = Qt.AlignmentFlag.AlignLeft, Qt.TextFlag.TextWordWrap


class SunlightBoard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.facts: Sequence[Fact] = ()
        self.least: Sequence[Share] = ()
        self.notes: Sequence[str] = ()
        self.heading = ""
        self.setMinimumSize(600, 420)
        self.setAccessibleName("Half time")

    def show_break(self, facts: Sequence[Fact], shares: Sequence[Share], notes: Sequence[str]) -> None:
        self.facts, self.least, self.notes = facts, shares[:LEAST_SHOWN], notes
        more = sum(round(one.minutes) == round(self.least[-1].minutes) for one in shares[LEAST_SHOWN:])
        self.heading = "Played least" if shares else "Nobody in these vests has sat out"
        self.heading += f" (and {more} more on {self.least[-1].minutes:.0f} min)" if more else ""
        least = (f"{one.name}, {one.minutes:.0f} minutes" for one in self.least)
        self.setAccessibleDescription(". ".join([*map(" ".join, facts), self.heading, *least, *notes]))
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours = theme.CONTRAST
        inside = QRectF(self.rect()).adjusted(PAD_PX, PAD_PX / 2, -PAD_PX, -PAD_PX / 2)
        with painting(self) as painter:
            painter.setPen(QPen(QColor(colours.text), 2))
            painter.setBrush(QColor(colours.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
            inside.setBottom(self._paint_notes(painter, inside))
            facts = QRectF(inside.topLeft(), inside.size()).adjusted(0, 0, 0, -0.44 * inside.height())
            self._paint_facts(painter, facts)
            painter.drawLine(facts.bottomLeft(), facts.bottomRight())
            self._paint_least(painter, inside.adjusted(0, facts.height() + PAD_PX / 2, 0, 0))

    def _paint_notes(self, painter: QPainter, inside: QRectF) -> float:
        """Gives their top."""
        if not self.notes:
            return inside.bottom()
        text, flags = "  ".join(self.notes), _LEFT | Qt.AlignmentFlag.AlignBottom | _WRAP
        set_size(painter, NOTE_PX, bold=True)
        needed = painter.boundingRect(inside, flags, text)
        band = QRectF(inside.left(), needed.top() - 12, inside.width(), needed.height() + 12)
        painter.fillRect(band.adjusted(-8, 0, 8, 0), QColor(theme.CONTRAST.warning_tint))
        painter.drawText(inside.adjusted(0, 0, 0, -6), flags, text)
        return band.top() - PAD_PX / 2

    def _paint_facts(self, painter: QPainter, area: QRectF) -> None:
        cells = side_by_side(area, len(self.facts), 2 * PAD_PX)
        figure_px = self._fitting(painter, [one.figure for one in self.facts], cells, 0.5 * area.height())
        for cell in cells[1:]:
            painter.drawLine(QLineF(cell.topLeft(), cell.bottomLeft()).translated(-PAD_PX, 0))
        for fact, cell in zip(self.facts, cells, strict=True):
            split = 0.56 * cell.height()
            set_size(painter, figure_px, bold=True)
            painter.drawText(
                cell.adjusted(0, 0, 0, split - cell.height()),
                _LEFT | Qt.AlignmentFlag.AlignBottom,
                fact.figure,
            )
            set_size(painter, min(0.1 * cell.height(), cell.width() / 13), bold=True)
            painter.drawText(cell.adjusted(0, split, 0, 0), _LEFT | _WRAP, fact.meaning)

    def _paint_least(self, painter: QPainter, area: QRectF) -> None:
        unit = area.height() / 8
        set_size(painter, max(0.9 * unit, SMALLEST_PX), bold=True)
        painter.drawText(area, _LEFT, self.heading)
        cells = side_by_side(area.adjusted(0, 1.3 * unit, 0, 0), LEAST_SHOWN, 2 * PAD_PX)
        name_px = max(self._fitting(painter, [one.name for one in self.least], cells, 2 * unit), 1.5 * unit)
        for share, cell in zip(self.least, cells, strict=False):
            set_size(painter, name_px, bold=True)
            name = painter.fontMetrics().elidedText(
                share.name, Qt.TextElideMode.ElideRight, int(cell.width())
            )
            painter.drawText(
                QRectF(cell.left(), cell.top(), cell.width(), 2.8 * unit),
                _LEFT | Qt.AlignmentFlag.AlignBottom,
                name,
            )
            set_size(painter, 1.2 * unit, bold=True)
            minutes = f"{share.minutes:.0f} of {share.available_minutes:.0f} min"
            painter.drawText(cell.adjusted(0, 2.9 * unit, 0, 0), _LEFT, minutes)
            bar = QRectF(cell.left() + 1, cell.top() + 4.9 * unit, cell.width() - 2, 0.7 * unit)
            painter.drawRect(bar)
            painter.fillRect(part_of(bar, 0, share.of_available or 0), QColor(theme.CONTRAST.text))

    def _fitting(
        self, painter: QPainter, texts: Sequence[str], cells: Sequence[QRectF], most_px: float
    ) -> float:
        set_size(painter, most_px, bold=True)
        widest_px = max((painter.fontMetrics().horizontalAdvance(text) for text in texts), default=0)
        return most_px * min(1, 0.97 * cells[0].width() / widest_px) if widest_px else most_px
