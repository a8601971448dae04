"""Fair shares as bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.reports.season_words import STANDING
from touchline.companion.views import theme
from touchline.companion.views.bars import paint_pill, paint_text, part_of, strip

if TYPE_CHECKING:
    from touchline.core.players.season_shares import Share


def paint_against(painter: QPainter, area: QRectF, filled: float, mark: float | None, colour: str) -> None:
    """A bar with a mark to read it against, both as shares of the width."""
    paint_pill(painter, strip(area), theme.colours().line)
    paint_pill(painter, part_of(strip(area), 0, filled), colour)
    if mark is not None:
        line = part_of(strip(area, min(18, area.height() - 5)), mark, mark).adjusted(-1, 0, 1, 0)
        painter.fillRect(line, QColor(theme.colours().text))


def paint_share(painter: QPainter, area: QRectF, share: Share) -> None:
    """Her minutes out of those on offer, with a mark at an even share."""
    if share.of_available is not None:
        colour = theme.colours().series[share.standing == "less"]
        even = min(share.even_minutes / share.available_minutes, 1)
        paint_against(painter, area, share.of_available, even, colour)


def paint_standing(painter: QPainter, area: QRectF, share: Share) -> None:
    colours = theme.colours()
    colour = colours.warning if share.standing == "less" else colours.muted
    paint_text(painter, area, STANDING[share.standing], colour)
