"""What the coach's report and a player's card have in common."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF

from touchline.companion.reports.headlines import Fact
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import paint_text
from touchline.companion.views.reports.paper import SMALL_PX, Paper

TITLE_SIZES_PX = 26, 22, 18, 15
BADGE_PX = 74


def print_masthead(paper: Paper, title: str, subtitle: str, *, simulated: bool, score: str = "") -> None:
    """A long title is set smaller before it is cut short."""
    colours, band = theme.colours(), paper.take(76)
    paper.box(band, colours.sidebar)
    inside = band.adjusted(18, 12, -18, -12)
    top, bottom = inside.adjusted(0, 0, 0, -18), inside.adjusted(0, inside.height() - 18, 0, 0)
    if score:
        paper.text(top, score, TITLE_SIZES_PX[0], bold=True, right=True, colour=colours.on_accent)
        paper.text(bottom, "goals tagged", SMALL_PX, right=True, colour=colours.sidebar_text)
        top.setRight(top.right() - 90)
        bottom.setRight(top.right())
    top.setRight(top.right() - (BADGE_PX + 12) * simulated)
    fits = (size for size in TITLE_SIZES_PX if paper.width_of(title, size, bold=True) <= top.width())
    size_px = next(fits, TITLE_SIZES_PX[-1])
    paper.text(top, title, size_px, bold=True, colour=colours.on_accent)
    paper.text(bottom, subtitle, colour=colours.sidebar_text)
    if simulated:
        left_px = top.left() + min(paper.width_of(title, size_px, bold=True), top.width()) + 12
        badge = QRectF(left_px, top.center().y() - 9, BADGE_PX, 20)
        paper.box(badge, colours.warning_tint)
        set_size(paper.painter, 11, bold=True)
        paint_text(paper.painter, badge, "Simulated", colours.warning, centred=True)


def print_facts(paper: Paper, tiles: Sequence[QRectF], facts: Sequence[Fact]) -> None:
    for tile, fact in zip(tiles, facts, strict=True):
        paper.box(tile, theme.colours().window)
        value_px = (
            24 if tile.height() > 85 and paper.width_of(fact.value, 24, bold=True) < tile.width() - 18 else 18
        )
        line = QRectF(tile.left() + 11, tile.center().y() - 15 - value_px / 2, tile.width() - 16, 13)
        paper.text(line, fact.title, SMALL_PX, muted=True)
        paper.text(line.adjusted(0, 13, 0, value_px + 4), fact.value, value_px, bold=True)
        paper.text(line.translated(0, value_px + 17), fact.detail, SMALL_PX, muted=True)
