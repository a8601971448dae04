"""How a session went over time, in small: a match's momentum and goals, or the pace of each drill."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import paint_pill, paint_text, part_of
from touchline.companion.views.value.chart import Mark, Momentum
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest

LABEL_PX = 15
NO_MOMENTUM = "It takes three outfield players in vests."


def flow_title(digest: Digest) -> tuple[str, str]:
    """A heading, and a remark beside it."""
    if not digest.is_match:
        return "Pace by drill", "metres a minute"
    return "Momentum", "an estimate" + " · G is a tagged goal" * any(digest.tally("goal"))


def momentum_of(digest: Digest, span: Span) -> Momentum | None:
    story = digest.story
    if not story or story.possession(span) is None:
        return None
    rows = range(*np.searchsorted(story.analysis.frames.time_s, (span.start_s, span.end_s)))
    goals = [
        Mark.of_goal(placed.frame, outcome == "goal_for")
        for outcome, placed in digest.outcomes
        if outcome.startswith("goal") and placed.frame in rows
    ]
    return Momentum(story, rows, goals, small=True)


def paint_drills(painter: QPainter, area: QRectF, digest: Digest, chosen: int | None = None) -> None:
    """A bar for each, as wide as it was long, with its pace above and its number below."""
    colours, whole = theme.colours(), digest.analysis.session.span
    fastest = max((one.distance_m_per_min or 0 for one in digest.periods), default=0)
    set_size(painter, 11)
    if not fastest:
        paint_text(painter, area, "No separate drills were found.", colours.muted)
        return
    plot = area.adjusted(0, LABEL_PX, 0, -LABEL_PX)
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), QColor(colours.outline))
    for index, drill in enumerate(digest.periods):
        edges = (
            (time_s - whole.start_s) / whole.duration_s for time_s in (drill.span.start_s, drill.span.end_s)
        )
        bar = part_of(plot, *edges).adjusted(0.5, 0, -0.5, 0)
        bar.setTop(bar.bottom() - plot.height() * (drill.distance_m_per_min or 0) / fastest)
        paint_pill(painter, bar, colours.highlight if chosen in (None, index) else colours.outline)
        for text, top_px, colour in (
            (words.figure(drill.distance_m_per_min), bar.top() - LABEL_PX, colours.text),
            (str(index + 1), bar.bottom() + 1, colours.muted),
        ):
            if painter.fontMetrics().horizontalAdvance(text) <= bar.width() + 6:
                paint_text(
                    painter, QRectF(bar.center().x() - 30, top_px, 60, LABEL_PX), text, colour, centred=True
                )
