"""The team's shape before goals and chances."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card, Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import hairline, point, polygon, tinted
from touchline.companion.views.pitch.board import Board
from touchline.companion.views.pitch.view import Layer
from touchline.companion.views.pitchside.files import ask_to_import
from touchline.companion.views.pitchside.tagger import describe
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.measures import MEASURES, Measure
from touchline.companion.views.widgets import GAP, Segments, button, column, label, row, set_role
from touchline.companion.words.chances import COMPARED, build_up_sentence
from touchline.core.players.chances import (
    BEFORE_S,
    BuildUp,
    Chance,
    Contrast,
    build_up,
    find_chances,
)
from touchline.core.players.tags import place_tags

if TYPE_CHECKING:
    from touchline.core.library.library import Library

NO_TAGS = (
    "No goals or chances are tagged",
    "Vests do not see the ball. Tap goals and chances in on the Tagging page during a match, or with Tag "
    "in the replay afterwards, and this shows how the team stood before them.",
)
GHOST_REACH = 0.013


class Pick(NamedTuple):
    """One chance, or all of a side's."""

    title: str
    frame: int | None
    chances: Sequence[Chance]
    shape: BuildUp


def _picks(library: Library, scope: Scope) -> list[list[Pick]]:
    """Ours, then theirs."""
    analysis = scope.analysis
    placed = place_tags(analysis, library.tags.during(analysis.session.span))
    chances = find_chances(analysis, placed, scope.span)

    def pick(title: str, frame: int | None, some: Sequence[Chance]) -> Pick:
        return Pick(title, frame, some, build_up(analysis, some, scope.span))

    sides = []
    for ours in (True, False):
        side = [one for one in chances if one.ours == ours]
        each = [
            pick(describe(one.placed.name, one.placed.tag.event), one.placed.frame, [one]) for one in side
        ]
        sides.append([pick(f"All {len(side)} together", None, side), *each] if side[1:] else each)
    return sides


class ChancesTab(Tab):
    title = "Chances"
    for_matches = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self._sides: list[list[Pick]] = [[], []]
        self._pick: Pick | None = None
        self._contrasts: dict[str, Contrast] = {}
        self._chosen: str | None = None
        self.side = Segments("Whose chances", ("For", "Against"))
        self.list = Table[Pick](
            [
                Column(
                    "Time",
                    lambda one: "" if one.frame is None else words.played(one.frame),
                    lambda one: one.frame,
                ),
                Column("Tag", lambda one: one.title, stretch=True),
            ]
        )
        self.list.setAccessibleName("Goals and chances")
        self.measures = Table[Measure](
            [
                Column(
                    "Metres",
                    lambda one: one.name,
                    MEASURES.index,
                    tip=lambda one: one.about,
                    stretch=True,
                    width_px=160,
                ),
                Column.of_figure("Before", lambda one: self._contrasts[one.key].before),
                Column.of_figure(
                    "Usual", lambda one: self._contrasts[one.key].usual, about="In all live play"
                ),
                Column.of_figure(
                    "Usual\nthere",
                    lambda one: self._contrasts[one.key].usual_there,
                    about="With the team as far up the pitch",
                ),
            ]
        )
        self.measures.setAccessibleName("Shape before and usually")
        self.pitch, self.sentence = Board(marker_px=24, named=True), label(role="lead", wrap=True)
        self.pitch.add(Layer(self._paint_usual))
        self.watch = button("Watch", lambda: self._watch(self.list.current))
        for table in (self.list, self.measures):
            set_role(table, "dense")
        left, right, halves = column(gap=GAP), column(Card(column(self.sentence)), gap=GAP), row(gap=GAP)
        left.addWidget(Card(column(row(self.side, None, self.watch), self.list), padding=8), 6)
        left.addWidget(Card(column(self.measures), padding=6), 5)
        right.addWidget(self.pitch, 1)
        halves.addLayout(left, 1)
        halves.addLayout(right, 2)
        self.stage = Stage(
            "tag",
            halves,
            button("Import tags…", lambda: ask_to_import(self, desk)),
            button("Open the replay", lambda: self.replay_wanted.emit(0), "primary"),
        )
        self.setLayout(column(self.stage))
        self.setFocusProxy(self.list)
        self.side.chosen.connect(self._fill)
        self.list.chosen.connect(self._show)
        self.list.opened.connect(self._watch)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        def show(sides: list[list[Pick]]) -> None:
            self._scope, self._sides, self._chosen = scope, sides, chosen
            legend = f"Players in the {BEFORE_S} s before · rings are their usual places"
            self.pitch.set_pitch(scope.analysis.session.pitch, attacking=True, legend=legend)
            for option, side in zip(self.side.buttons, sides, strict=True):
                option.setEnabled(bool(side))
            if not sides[self.side.index]:
                self.side.choose(1 - self.side.index if any(sides) else 0)
            if any(sides):
                self.stage.reveal()
            else:
                self.stage.say(*NO_TAGS)
            self.stage.show()
            self._fill()

        if not self._scope or self._scope.analysis is not scope.analysis:
            self.stage.hide()
        self.desk.read(lambda library: _picks(library, scope), show, key=self)

    def _fill(self) -> None:
        self.list.fill(self._sides[self.side.index])

    def _show(self, pick: Pick) -> None:
        assert self._scope
        self._pick, names, before_m = pick, self._scope.analysis.frames.names, pick.shape.before_m
        chosen = names.index(self._chosen) if self._chosen in names else None
        self.pitch.show_places(names, np.column_stack([before_m.real, before_m.imag]), chosen)
        self.sentence.setText(build_up_sentence(pick.chances, pick.shape))
        self._contrasts = pick.shape.measures
        self.measures.fill([one for one in MEASURES if one.key in COMPARED.keys() & self._contrasts.keys()])

    def _watch(self, pick: Pick | None) -> None:
        if pick:
            self.replay_wanted.emit(pick.chances[0].frames[0])

    def _paint_usual(self, painter: QPainter) -> None:
        if not (self._pick and self._scope):
            return
        shape, colour = self._pick.shape, theme.colours().marker
        reach_m = GHOST_REACH * self._scope.analysis.frames.length_m
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for path_m in np.column_stack([shape.usual_m, shape.before_m]):
            if not np.isnan(path_m).any():
                painter.setPen(hairline(tinted(colour, 0.25), 1))
                painter.drawPolyline(polygon(path_m))
                painter.setPen(hairline(tinted(colour, 0.7), 1.5))
                painter.drawEllipse(point(path_m[0]), reach_m, reach_m)
