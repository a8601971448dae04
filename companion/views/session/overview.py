"""What mattered and the table, beside the formation, the flow of the session and one player."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QGridLayout

from touchline.companion import words
from touchline.companion.reports.digest import Digest, gather
from touchline.companion.reports.headlines import what_mattered
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import Drawing
from touchline.companion.views.pitch.board import Board, formation_legend, sheet_of
from touchline.companion.views.session.figures import NAME, columns_for, share_columns
from touchline.companion.views.session.flow import NO_MOMENTUM, flow_title, momentum_of, paint_drills
from touchline.companion.views.session.player_card import PlayerCard
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Table
from touchline.companion.views.value.chart import MomentumChart
from touchline.companion.views.value.estimates import Estimates
from touchline.companion.views.widgets import GAP, Line, column, label, named, panel, row, set_role, tip

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

PITCH_PX, FLOW_PX = 420, 80
IF_THEY_CAME = "If they came, add their minutes, even 0, under Who wore what."


def _unbroken(text: str) -> str:
    """So that no line ends between a figure and its unit, or inside km/h."""
    return re.sub(r"(?<=\d) (?=min|km|m\b|mph)", "\N{NO-BREAK SPACE}", text).replace(
        "km/h", "km/\N{WORD JOINER}h"
    )


class Points(Card):
    """The three sentences."""

    def __init__(self) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(1, 1)
        self.lines = [(label(role="caption"), label(role="lead", wrap=True)) for _ in range(3)]
        for place, (topic, sentence) in enumerate(self.lines):
            topic.setContentsMargins(0, 2, 0, 0)
            sentence.setMinimumWidth(1)
            grid.addWidget(topic, place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(sentence, place, 1)
        super().__init__(grid)
        self.setAccessibleName("What mattered")

    def show_digest(self, digest: Digest) -> None:
        for labels, point in zip(self.lines, what_mattered(digest), strict=True):
            for one, text in zip(labels, point, strict=True):
                one.setText(_unbroken(text))


class Flow(Card):
    def __init__(self) -> None:
        self._shown: tuple[Digest, int | None] | None = None
        self.title, self.remark = Line(role="heading"), Line(role="caption")
        self.chart, self.drills = MomentumChart(), named(Drawing(self._paint_drills), "Pace by drill")
        self.waiting = Line(role="muted")
        for part in (self.chart, self.drills, self.waiting):
            part.setFixedHeight(FLOW_PX)
        heading = row(self.title, None, self.remark)
        super().__init__(column(heading, self.chart, self.drills, self.waiting, gap=2), padding=10)

    def show_digest(self, digest: Digest, scope: Scope, waiting: str) -> None:
        self._shown, momentum = (digest, scope.period), momentum_of(digest, scope.span)
        for line, text in zip((self.title, self.remark), flow_title(digest), strict=True):
            line.setText(text)
        self.chart.show_momentum(momentum)
        self.waiting.setText(waiting)
        shown = self.chart if momentum else self.waiting if digest.is_match else self.drills
        for part in (self.chart, self.drills, self.waiting):
            part.setVisible(part is shown)
        self.update()

    def _paint_drills(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            paint_drills(painter, area, *self._shown)


class Overview(Tab):
    title = "Overview"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self._chosen: str | None = None
        self.digest: Digest | None = None
        self.points, self.flow, self.player = Points(), Flow(), PlayerCard()
        self.table, self.unrecorded = named(Table([NAME]), "Players"), Line(role="caption")
        set_role(self.table, "dense")
        self.unrecorded.setContentsMargins(6, 0, 6, 2)
        self.pitch = Board(marker_px=22, named=True)
        left, right = column(self.points, gap=GAP), column(gap=GAP)
        left.addWidget(Card(column(self.table, self.unrecorded, gap=4), padding=6), 1)
        right.addWidget(self.pitch, 1)
        right.addWidget(self.flow)
        right.addWidget(self.player)
        self.pitch.setMinimumWidth(PITCH_PX - 100)
        self._halves = row(panel(left), panel(right), gap=GAP)
        self.setLayout(self._halves)
        self.setFocusProxy(self.table)
        self.table.chosen.connect(self._show_player)
        self.table.opened.connect(lambda one: desk.player_wanted.emit(one.player.id) if one.player else None)
        self.pitch.picked.connect(
            lambda index: self.table.select(lambda one: one in self.table.rows[index : index + 1])
        )
        self.flow.chart.clicked.connect(self.replay_wanted)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        """The session's own figures show at once. The season's follow, and then the estimates."""
        analysis, self._scope, self._chosen = scope.analysis, scope, chosen

        def show(digest: Digest) -> None:
            ready = Estimates.ready(analysis)
            self._show_table(scope, digest)
            self._show_story(
                scope, replace(digest, story=ready.story if ready else None), "Reading the match…"
            )
            if digest.is_match:
                self.desk.read(
                    lambda library: Estimates.of(analysis),
                    lambda made: self._show_story(scope, replace(digest, story=made.story), NO_MOMENTUM),
                    failed=lambda message: self._show_story(scope, digest, message),
                    key=self,
                )

        shown = self.digest if self.digest and self.digest.analysis is analysis else Digest(analysis)
        self._show_table(scope, shown)
        self._show_story(scope, shown, "Reading the match…")
        self.desk.read(lambda library: gather(analysis, library), show, key=self)

    def _show_story(self, scope: Scope, digest: Digest, waiting: str) -> None:
        self.digest = digest
        self.points.show_digest(digest)
        self.flow.show_digest(digest, scope, waiting)

    def _show_table(self, scope: Scope, digest: Digest) -> None:
        shares = share_columns(digest) if scope.period is None else []
        self.table.columns = columns_for(scope.analysis.players, shares)
        self.table.fill(scope.players, lambda result: result.name == self._chosen)
        self.unrecorded.setText(f"Counted as absent: {words.listed(digest.unrecorded)}. {IF_THEY_CAME}")
        self.unrecorded.setToolTip(tip(self.unrecorded.text()))
        self.unrecorded.setVisible(bool(digest.unrecorded))
        self._halves.setStretch(0, max(self.table.sizeHint().width(), round(1.6 * PITCH_PX)))
        self._halves.setStretch(1, PITCH_PX)

    def _show_player(self, result: PlayerResult) -> None:
        assert self._scope
        scope, players, self._chosen = self._scope, self.table.rows, result.name
        analysis, names, index = scope.analysis, [one.name for one in players], players.index(result)
        heat = f" · heat map of {result.name}" * (result.heat is not None)
        if stretch := analysis.lineup and analysis.lineup.main_stretch(scope.span):
            wanted = index if result.stints else None
            self.pitch.set_pitch(
                analysis.session.pitch, attacking=True, legend=formation_legend(stretch) + heat
            )
            self.desk.read(
                lambda library: sheet_of(analysis, stretch.span, wanted),
                lambda sheet: self.pitch.show_sheet(names, sheet, index) if self._scope is scope else None,
                key=self.pitch,
            )
        else:
            # In training everybody's average position is much the same, and markers would hide the heat.
            legend = f"Average positions{heat}" if scope.is_match else f"Heat map of {result.name}"
            self.pitch.set_pitch(analysis.session.pitch, attacking=scope.is_match, legend=legend)
            xy_m = np.array([(scope.is_match and one.mean_position_m) or (np.nan, np.nan) for one in players])
            self.pitch.show_places(names, xy_m, index)
        self.pitch.set_heat(result.heat)
        self.player.show_player(scope, result)
        self.picked.emit(result.name)
