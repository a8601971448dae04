"""Fair shares as bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion.views import theme
from touchline.companion.views.painting import paint_against, paint_text
from touchline.companion.words.season import STANDING

if TYPE_CHECKING:
    from touchline.core.players.season.shares import Share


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
