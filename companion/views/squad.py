"""Teams and their players."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QLineEdit, QStackedWidget

from touchline.companion.reports.words import count
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import NameDialog
from touchline.companion.views.page import Page
from touchline.companion.views.table import Column, Table
from touchline.companion.views.weeks import Weeks
from touchline.companion.views.widgets import (
    GAP,
    Card,
    Choice,
    EmptyState,
    Line,
    button,
    column,
    named,
    panel,
    row,
)
from touchline.companion.views.zones import ZonesDialog, describe
from touchline.core.session.wearers import Player

if TYPE_CHECKING:
    from touchline.core.library.club import Team


class SquadPage(Page):
    title, icon = "Squad", "squad"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.teams = Choice("Team")
        self.teams.activated.connect(self._show_team)
        self._team_actions = panel(
            row(
                button("Speed zones…", self.choose_zones),
                button("Rename team…", self.rename_team),
                button("New team…", self.add_team),
            )
        )
        self.header.add(self._team_actions)
        self.players = Table[Player]([Column("Player", lambda one: one.name, stretch=True)])
        self.players.setAccessibleName("Players")
        self.players.chosen.connect(self._show_player)
        self.players.opened.connect(self.rename_player)
        self.new_name = named(QLineEdit(), "New player")
        self.new_name.setPlaceholderText("New player's name")
        self.new_name.setAcceptDrops(False)
        self.new_name.returnPressed.connect(self._add_player)
        roll = Card(column(self.teams, self.players, row(self.new_name, button("Add", self._add_player))))
        roll.setFixedWidth(290)
        self.name, self.weeks = Line(role="heading"), Weeks()
        self._player_stack = QStackedWidget()
        self._player_stack.addWidget(EmptyState("squad", "No players yet", "Type each name and press Enter."))
        heading = row(self.name, None, button("Rename…", self.rename_player, "quiet"))
        self._player_stack.addWidget(Card(column(heading, self.weeks)))
        advice = "Add a team and its players. Then each session can show names in place of vests."
        self._stack = QStackedWidget()
        self._stack.addWidget(
            EmptyState("squad", "No team yet", advice, button("Add a team…", self.add_team, "primary"))
        )
        self._stack.addWidget(panel(row(roll, self._player_stack, gap=GAP)))
        self.body.addWidget(self._stack)
        desk.changed.connect(lambda: self.enter() if self.isVisible() else None)

    @property
    def team(self) -> Team | None:
        return next((team for team in self.desk.contents.teams if team.id == self.teams.currentData()), None)

    def enter(self) -> None:
        self._show_teams(self.team)

    def add_team(self) -> None:
        def added(team: Team) -> None:
            self._show_teams(team)
            self.new_name.setFocus()

        NameDialog(
            self, self.desk, "New team", "", lambda library, name: library.club.add_team(name), added
        ).open()

    def rename_team(self) -> None:
        if team := self.team:
            NameDialog(
                self,
                self.desk,
                "Rename team",
                team.name,
                lambda library, name: library.club.rename_team(team, name),
            ).open()

    def rename_player(self) -> None:
        if one := self.players.current:
            NameDialog(
                self,
                self.desk,
                "Rename player",
                one.name,
                lambda library, name: library.club.rename_player(one, name),
            ).open()

    def choose_zones(self) -> None:
        if self.team:
            ZonesDialog(self, self.desk, self.team).open()

    def _add_player(self) -> None:
        name = self.new_name.text()
        if (team := self.team) and name.strip():
            self.new_name.clear()
            self.desk.change(
                lambda library: library.club.add_player(team, name),
                lambda player, refreshed: self.players.select(lambda one: one == player),
                doing="",
            )

    def _show_teams(self, chosen: Team | None) -> None:
        self.teams.clear()
        for team in self.desk.contents.teams:
            self.teams.addItem(team.name, team.id)
        self.teams.setCurrentIndex(self.teams.findData(chosen.id) if chosen else 0)
        self._show_team()

    def _show_team(self) -> None:
        team, before = self.team, self.players.current
        players = [player for player in self.desk.contents.players if team and player.team_id == team.id]
        self.players.fill(players, lambda one: before is not None and one.id == before.id)
        self._stack.setCurrentIndex(team is not None)
        self._player_stack.setCurrentIndex(bool(players))
        self._team_actions.setVisible(team is not None)
        about = team and f"{count(len(players), 'player')} · Speed zones at {describe(team.zones)}"
        self.header.subtitle.setText(about or "Teams and players")

    def _show_player(self, player: Player) -> None:
        self.name.setText(player.name)
        self.desk.read(lambda library: library.weeks(player), self.weeks.show_weeks, key=self)
