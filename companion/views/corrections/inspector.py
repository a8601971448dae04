"""Beside the timeline: the chosen period or stint in words and fields."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.clock_field import ClockField
from touchline.companion.views.corrections.chart import piece_names
from touchline.companion.views.corrections.timeline import Timeline
from touchline.companion.views.painting import Drawing
from touchline.companion.views.pitch.markers import paint_markers, spread, tag
from touchline.companion.views.pitch.still import paint_pitch
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.widgets import Line, button, captioned, column, label, panel, row
from touchline.core.span import total_s, within
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis, PlayerResult

WIDTH_PX = 272


class Inspector(Card):
    def __init__(self, timeline: Timeline, wearer: Callable[[], object], role: Callable[[], object]) -> None:
        self._timeline = timeline
        self.analysis: Analysis | None = None
        self.title, self.summary = Line(role="heading"), label(role="muted", wrap=True)
        self.start, self.end = ClockField("From"), ClockField("To")
        self.start.editingFinished.connect(lambda: timeline.move_to("start", self.start.time_s))
        self.end.editingFinished.connect(lambda: timeline.move_to("end", self.end.time_s))
        self._fields = panel(row(captioned(self.start), captioned(self.end)))
        self.add, self.remove = button("Add", timeline.add), button("Remove", timeline.remove)
        self._picture = Drawing(self._paint_team)
        self._picture.setFixedHeight(150)
        self._direction = panel(
            column(
                self._picture,
                label("Attacking to the right. Are your defenders on the left?", "caption", wrap=True),
                button("Flip the direction", timeline.flip),
                gap=6,
            )
        )
        self.role = button("Change the role…", role)
        self._person = panel(column(button("Change the wearer…", wearer), self.role))
        heading = column(self.title, self.summary, gap=2)
        edits = row(self.add, self.remove)
        super().__init__(column(heading, self._fields, edits, self._direction, self._person, None))
        self.setFixedWidth(WIDTH_PX)
        timeline.chosen.connect(self._fill)

    @property
    def result(self) -> PlayerResult | None:
        """Whoever wore the chosen vest for most of the chosen stint."""
        lane, piece = self._timeline.lane, self._timeline.piece
        wearers = [one for one in self.analysis.players if lane.vest in one.vests] if self.analysis else []
        return max(wearers, key=lambda one: total_s(within(one.stints, piece)) if piece else 0, default=None)

    def _fill(self) -> None:
        assert self.analysis
        timeline, session, result = self._timeline, self.analysis.session, self.result
        lane, piece, is_match = timeline.lane, timeline.piece, session.kind == "match"
        names = [lane.title] * len(lane.pieces) if lane.vest else piece_names(session, lane)
        self.title.setText(names[timeline.index] if piece else lane.title)
        facts = [words.duration(piece.duration_s) if piece else f"No {lane.noun}s"]
        if piece and lane.vest:
            facts = [f"Stint {timeline.index + 1} of {len(lane.pieces)}", *facts]
        if result and result.role:
            facts.append(ROLE_NAMES[result.role.role])
        self.summary.setText(" · ".join(facts))
        if piece:
            self.start.show_time(piece.start_s)
            self.end.show_time(piece.end_s)
        self._fields.setVisible(bool(piece))
        self.add.setText(f"Add a {lane.noun}")
        self.add.setEnabled(bool(lane.free))
        self.remove.setEnabled(len(lane.pieces) > (is_match and not lane.vest))
        self._direction.setVisible(is_match and not lane.vest)
        self._person.setVisible(bool(lane.vest))
        self.role.setVisible(bool(result and result.role))
        self._picture.update()

    def _paint_team(self, painter: QPainter, area: QRectF) -> None:
        """Each player's average place in the period, which shows a wrong direction at a glance."""
        piece = self._timeline.piece
        if not self.analysis or not piece:
            return
        pitch, periods = self.analysis.session.pitch, self.analysis.session.periods
        to_pixels = paint_pitch(painter, area, pitch)
        period = max(range(len(periods)), key=lambda number: periods[number].overlap_s(piece))
        placed = {
            result.name: to_pixels.map(QPointF(*result.mean_position_m))
            for result in Scope(self.analysis, period).players
            if result.mean_position_m and total_s(result.stints) > periods[period].duration_s / 2
        }
        paint_markers(painter, spread(list(placed.values()), list(map(tag, placed)), 19), 9)
