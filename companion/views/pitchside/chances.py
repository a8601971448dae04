"""The team's shape before goals and chances."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QStackedWidget

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.pitchside.files import ask_to_import
from touchline.companion.views.pitchside.tagger import describe
from touchline.companion.views.session.markings import hairline
from touchline.companion.views.session.pitch_view import Layer, PitchView
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.board import polygon, tinted
from touchline.companion.views.tactics.measures import MEASURES, Measure
from touchline.companion.views.widgets import (
    GAP,
    Card,
    EmptyState,
    Segments,
    button,
    column,
    label,
    panel,
    row,
)
from touchline.core.players.tags import place_tags
from touchline.core.players.tags_chances import (
    BEFORE_S,
    FEWEST_FOR_A_PATTERN,
    BuildUp,
    Chance,
    Contrast,
    build_up,
    find_chances,
)

if TYPE_CHECKING:
    from touchline.core.library.library import Library

COMPARED = {
    "length_m": ("longer from back to front", "shorter from back to front"),
    "width_m": ("wider", "narrower"),
    "centroid_y_m": ("further to the left", "further to the right"),
    "back_line_m": ("higher at the back", "deeper at the back"),
    "defence_to_midfield_m": (
        "more open between defence and midfield",
        "tighter between defence and midfield",
    ),
    "midfield_to_attack_m": ("more open between midfield and attack", "tighter between midfield and attack"),
    "within_defence_m": ("more spread in defence", "tighter in defence"),
}
"""The words for more than usual, and for less."""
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


def _sentence(pick: Pick) -> str:
    if len(pick.chances) < FEWEST_FOR_A_PATTERN:
        these = "this one" if len(pick.chances) == 1 else "these two"
        return f"How we stood in the {BEFORE_S} s before {these}. It takes three or more to show a pattern."
    measures, whose = pick.shape.measures, "our" if pick.chances[0].ours else "their"
    lead = f"Before {whose} {len(pick.chances)} goals and chances"
    if not (height := measures.get("centroid_x_m")):
        return f"{lead}, too few vests were on the pitch to show our shape."
    up_m = height.before - height.usual
    where = f"{lead}, we stood {abs(up_m):.0f} m further {'up' if up_m > 0 else 'back'} than usual."
    gaps_m = {key: measures[key].before - measures[key].usual_there for key in pick.shape.standing_out}
    clear = [
        f"{abs(gap_m):.0f} m {COMPARED[key][gap_m < 0]}"
        for key, gap_m in gaps_m.items()
        if key in COMPARED and abs(gap_m) >= 1
    ]
    if not clear:
        return f"{where} Our shape was much as it always is in that part of the pitch."
    return f"{where} For that part of the pitch, we were {words.listed(clear[:2])}."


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
        self.pitch, self.sentence = PitchView(marker_px=24, spread=True), label(role="lead", wrap=True)
        self.pitch.add(Layer(self._paint_usual))
        self.watch = button("Watch", lambda: self._watch(self.list.current))
        left = Card(column(row(self.side, None, self.watch), self.list), padding=8)
        left.setFixedWidth(240)
        right = Card(column(self.measures), padding=6)
        right.setFixedWidth(350)
        middle = row(gap=GAP)
        middle.addWidget(self.pitch, 1)
        middle.addWidget(right)
        shown = column(Card(column(self.sentence)), gap=GAP)
        shown.addLayout(middle, 1)
        self.empty = EmptyState(
            "play",
            *NO_TAGS,
            button("Import tags…", lambda: ask_to_import(self, desk)),
            button("Open the replay", lambda: self.replay_wanted.emit(0), "primary"),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(panel(row(left, shown, gap=GAP)))
        self.setLayout(column(self._stack))
        self.setFocusProxy(self.list)
        self.side.chosen.connect(self._fill)
        self.list.chosen.connect(self._show)
        self.list.opened.connect(self._watch)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        def show(sides: list[list[Pick]]) -> None:
            self._scope, self._sides, self._chosen = scope, sides, chosen
            legend = f"Discs: the {BEFORE_S} s before · Rings: usually"
            self.pitch.set_pitch(scope.analysis.session.pitch, attacking=True, legend=legend)
            for option, side in zip(self.side.buttons, sides, strict=True):
                option.setEnabled(bool(side))
            if not sides[self.side.index]:
                self.side.choose(1 - self.side.index if any(sides) else 0)
            self._stack.setCurrentIndex(any(sides))
            self._stack.show()
            self._fill()

        if not self._scope or self._scope.analysis is not scope.analysis:
            self._stack.hide()
        self.desk.read(lambda library: _picks(library, scope), show, key=self)

    def _fill(self) -> None:
        self.list.fill(self._sides[self.side.index])

    def _show(self, pick: Pick) -> None:
        assert self._scope
        self._pick, names, before_m = pick, self._scope.analysis.frames.names, pick.shape.before_m
        chosen = names.index(self._chosen) if self._chosen in names else None
        self.pitch.set_players(names, np.column_stack([before_m.real, before_m.imag]), chosen)
        self.sentence.setText(_sentence(pick))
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
                painter.drawEllipse(QPointF(path_m[0].real, path_m[0].imag), reach_m, reach_m)
