"""The formation on a pitch, beside each player's role and how she kept to it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.corrections.role import RoleDialog
from touchline.companion.views.desk import Desk
from touchline.companion.views.pitch.board import Board, sheet_of
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.measures import summary_of
from touchline.companion.views.tactics.stretch_tab import StretchTab
from touchline.companion.views.widgets import GAP, Line, button, column, label, row
from touchline.core.tactics.labels import ROLE_NAMES, ROLES
from touchline.core.tactics.lineup import Spell, Stretch, main_role, spells_in

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult
    from touchline.core.tactics.shape import PlayerShape

NOTE = "Roles are estimates, from a model of adult professional play. Change any that is wrong."


@dataclass(frozen=True, eq=False)
class Row:
    column: int
    result: PlayerResult
    spells: list[Spell]
    role: Spell
    shape: PlayerShape
    leads: str | None


def _percent(share: float | None) -> float | None:
    return None if share is None else 100 * share


COLUMNS: list[Column[Row]] = [
    Column("Player", lambda row: row.result.name, stretch=True),
    Column("Role", lambda row: words.role(row.role.role), lambda row: ROLES.index(row.role.role)),
    Column(
        "How\nsure",
        lambda row: "Yours" if row.role.corrected else words.chance(row.role.probability),
        lambda row: row.role.probability,
        right=True,
    ),
    Column.of_figure(
        "Space\nm²",
        lambda row: row.shape.space_m2,
        about="The pitch that is nearer to this player than to any team-mate.",
    ),
    Column.of_figure(
        "With the\nline %",
        lambda row: _percent(row.shape.line_sync),
        about="How closely the player moves with the rest of the line. 100 is as one.",
    ),
    Column.of_figure(
        "Out of\nzone %",
        lambda row: _percent(row.shape.out_of_zone_share),
        about="The share of play in which the player stood where another role belongs.",
    ),
]


class FormationTab(StretchTab):
    title = "Formation"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._stretch: Stretch | None = None
        self.table, self.board = Table(COLUMNS), Board(marker_px=28, named=True)
        self.table.setAccessibleName("Roles")
        self.formation, self.caption = Line(role="figure"), Line(role="caption")
        self.player, self.history = Line(role="heading"), label(role="caption", wrap=True)
        self.change = button("Change the role…", self._correct)
        heading, who = row(), row(gap=GAP)
        heading.addLayout(column(self.formation, self.caption, gap=1), 1)
        heading.addWidget(self.when)
        who.addLayout(column(self.player, self.history, gap=2), 1)
        who.addWidget(self.change)
        left, right = column(gap=8), column(Card(heading, padding=10), gap=GAP)
        left.addWidget(Card(column(self.table), padding=6), 1)
        left.addWidget(Line(NOTE, "caption"))
        right.addWidget(self.board, 1)
        right.addWidget(Card(who, padding=10))
        halves = row(gap=GAP)
        halves.addLayout(left, 1)
        halves.addLayout(right, 1)
        self.setLayout(halves)
        self.setFocusProxy(self.table)
        self.table.chosen.connect(self._show_player)
        self.table.opened.connect(self._correct)
        self.board.picked.connect(lambda index: self.table.select(lambda one: one.column == index))

    def show_stretch(self, scope: Scope, stretch: Stretch) -> None:
        self._stretch, rows = stretch, _rows(scope, stretch)
        self.formation.setText(stretch.formation or "Formation unclear")
        self.caption.setText(_caption(scope, stretch))
        self.board.set_pitch(scope.analysis.session.pitch, attacking=True, legend="Usual positions in play")
        for widget in (self.change, self.player, self.history, self.board):
            widget.setVisible(bool(rows))
        self.table.fill(rows, lambda one: one.result.name == self.chosen)

    def _show_player(self, one: Row) -> None:
        assert self.scope and self._stretch
        analysis, span, self.chosen = self.scope.analysis, self._stretch.span, one.result.name
        self.player.setText(one.result.name)
        leads = f". Leads the {one.leads}, by {one.shape.lead_s:.1f} s" if one.leads else ""
        self.history.setText(", ".join(map(_spell_text, one.spells)).capitalize() + leads)
        self.desk.read(
            lambda library: sheet_of(analysis, span, one.column),
            lambda sheet: self.board.show_sheet(analysis.frames.names, sheet, one.column),
            key=self,
        )
        self.picked.emit(one.result.name)

    def _correct(self) -> None:
        if self.scope and (one := self.table.current):
            RoleDialog(self, self.desk, self.scope.analysis.session, one.result, one.role.role).open()


def _rows(scope: Scope, stretch: Stretch) -> list[Row]:
    summary, rows = summary_of(scope), []
    leads = {player: line for line, player in summary.leaders.items()}
    for index, result in enumerate(scope.analysis.players):
        spells = spells_in(result.spells, stretch.span, scope.analysis.session.periods)
        if role := main_role(spells):
            rows.append(Row(index, result, spells, role, summary.players[index], leads.get(index)))
    return rows


def _caption(scope: Scope, stretch: Stretch) -> str:
    assert scope.analysis.lineup
    size = f"{scope.analysis.lineup.team_size} a side"
    if stretch.formation:
        missing = f" · no vest at {', '.join(stretch.unfilled)}" * bool(stretch.unfilled)
        return f"{size} · an estimate, {words.chance(stretch.probability)} sure{missing}"
    if stretch.likeliest:
        return f"{size} · the players did not keep to one formation"
    return "Too few vests, or too little play, to read a formation"


def _spell_text(spell: Spell) -> str:
    return f"{ROLE_NAMES[spell.role]} for {max(spell.minutes, 1):.0f} min"
