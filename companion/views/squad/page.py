"""A team's players: adding them, and what becomes of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, get_args

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QLineEdit, QMenu, QStackedWidget

from touchline.companion import words
from touchline.companion.views.cards import Card, EmptyState, Section
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import NameDialog
from touchline.companion.views.page import Page
from touchline.companion.views.privacy.dialogs import EraseDialog
from touchline.companion.views.squad.enrolling import STANDINGS, EnrolDialog
from touchline.companion.views.squad.zones import ZonesDialog, describe
from touchline.companion.views.table import Column, Table
from touchline.companion.views.wearers.hand_out import ask_for_hand_out
from touchline.companion.views.widgets import GAP, Segments, button, column, label, menu_button, panel, row
from touchline.core.library.club import Standing
from touchline.core.session.wearers import Player

if TYPE_CHECKING:
    from touchline.core.library.club import Team
    from touchline.core.library.library import Library

SIDE_PX = 350


class NewName(QLineEdit):
    list_pasted = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("New player")
        self.setPlaceholderText("Type a new player's name and press Enter")
        self.setAcceptDrops(False)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """Several lines would otherwise become one long name."""
        pasting = event and event.matches(QKeySequence.StandardKey.Paste)
        if pasting and (clipboard := QGuiApplication.clipboard()) and "\n" in clipboard.text().strip():
            self.list_pasted.emit(clipboard.text())
        else:
            super().keyPressEvent(event)


class SquadPage(Page):
    title = "Squad"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._vests: dict[int, str] = {}
        self._team_actions = panel(
            row(button("New team…", self.add_team), button("Paste or import…", self.enrol, "primary"))
        )
        self.header.add(self._team_actions)
        self.players = Table[Player](
            [
                Column("Player", lambda one: one.name, stretch=True),
                Column("Status", lambda one: STANDINGS[self._standing(one)], stretch=True),
                Column("Usual vest", lambda one: self._vests.get(one.id, words.UNKNOWN), stretch=True),
            ]
        )
        self.players.setAccessibleName("Players")
        self.players.chosen.connect(self._show_player)
        self.players.opened.connect(self.open_player)
        self.new_name = NewName()
        self.new_name.returnPressed.connect(self._add_player)
        self.new_name.list_pasted.connect(self.enrol)
        self._roll = QStackedWidget()
        self._roll.addWidget(EmptyState("squad", "No players yet", "Type each name above, or paste a list."))
        self._roll.addWidget(self.players)
        roll = Card(column(row(self.new_name, button("Add", self._add_player)), self._roll))
        side = panel(column(self._player_section(), self._team_section(), None, gap=GAP))
        side.setFixedWidth(SIDE_PX)
        advice = "Add a team and its players. Then each session can show names in place of vests."
        ways = button("New team…", self.add_team), button("Paste or import a squad…", self.enrol, "primary")
        self._stack = QStackedWidget()
        self._stack.addWidget(EmptyState("squad", "No team yet", advice, *ways))
        self._stack.addWidget(panel(row(roll, side, gap=GAP)))
        self.body.addWidget(self._stack)
        self.follow(self.enter)

    def _player_section(self) -> Section:
        self.standing = Segments("Status", list(STANDINGS.values()))
        self.standing.chosen.connect(self._set_standing)
        self.other_teams = QMenu(self)
        self._move_button = menu_button("Move to team", self.other_teams)
        self._chosen = Section(
            "",
            self.standing,
            label(
                "A player who has left keeps their history, and is no longer offered a vest.",
                "caption",
                wrap=True,
            ),
            row(button("Player page", self.open_player), self._move_button),
            actions=[
                button("Rename…", self.rename_player, "quiet"),
                button("Erase…", self._erase_player, "quiet danger"),
            ],
        )
        return self._chosen

    def _team_section(self) -> Section:
        self.zones = label(role="muted", wrap=True)
        self._remove = button("Remove this team", self._remove_team, "danger")
        hand_out = button("Hand-out list…", lambda: ask_for_hand_out(self, self.desk))
        self._about_team = Section(
            "",
            self.zones,
            row(button("Speed zones…", self.choose_zones), hand_out),
            self._remove,
            actions=[button("Rename team…", self.rename_team, "quiet")],
        )
        return self._about_team

    def enter(self) -> None:
        if team := self.desk.team:
            self.desk.read(lambda library: library.hand_outs.of(team.id), self._show_vests, key=self)
        self._show()

    def enrol(self, pasted: str = "") -> None:
        form = EnrolDialog(self, self.desk)
        if pasted:
            form.text.setPlainText(pasted)
        form.open()

    def add_team(self) -> None:
        def added(team: Team) -> None:
            self.desk.choose_team(team.id)
            self.new_name.setFocus()

        NameDialog(
            self, self.desk, "New team", "", lambda library, name: library.club.add_team(name), added
        ).open()

    def rename_team(self) -> None:
        if team := self.desk.team:
            self._ask_name(
                "Rename team", team.name, lambda library, name: library.club.rename_team(team, name)
            )

    def rename_player(self) -> None:
        if one := self.players.current:
            self._ask_name(
                "Rename player", one.name, lambda library, name: library.club.rename_player(one, name)
            )

    def open_player(self) -> None:
        if one := self.players.current:
            self.desk.player_wanted.emit(one.id)

    def choose_zones(self) -> None:
        if team := self.desk.team:
            ZonesDialog(self, self.desk, team).open()

    def _ask_name(self, title: str, name: str, work: Callable[[Library, str], object]) -> None:
        NameDialog(self, self.desk, title, name, work).open()

    def _add_player(self) -> None:
        name = self.new_name.text()
        if (team := self.desk.team) and name.strip():
            self.new_name.clear()
            self.desk.change(
                lambda library: library.club.add_player(team, name),
                lambda player, refreshed: self.players.select(lambda one: one == player),
                doing="",
            )

    def _set_standing(self, index: int) -> None:
        if one := self.players.current:
            self.desk.change(
                lambda library: library.club.set_standing(one, get_args(Standing)[index]), doing=""
            )

    def _move(self, to: Team) -> None:
        if (one := self.players.current) and (team := self.desk.team):
            self.desk.choose_team(team.id)  # or the page could follow the newest session to another team
            back = "Move back", lambda: self.desk.change(lambda library: library.club.move_player(one, team))
            self.desk.change(
                lambda library: library.club.move_player(one, to),
                lambda *outcome: self.desk.notify(Notice(f"{one.name} is now in {to.name}.", "good", back)),
            )

    def _erase_player(self) -> None:
        if one := self.players.current:
            EraseDialog(self, self.desk, one).open()

    def _remove_team(self) -> None:
        if team := self.desk.team:
            self.desk.change(lambda library: library.club.remove_team(team))

    def _standing(self, player: Player) -> Standing:
        return self.desk.contents.standings.get(player.id, "member")

    def _show_vests(self, wearers: Mapping[str, Player]) -> None:
        labels = {vest.vest_id: vest.label for vest in self.desk.contents.vests}
        self._vests = {player.id: labels.get(vest, vest) for vest, player in wearers.items()}
        self._show()

    def _show(self) -> None:
        team, before = self.desk.team, self.players.current
        players = [player for player in self.desk.contents.players if team and player.team_id == team.id]
        self.other_teams.clear()
        for other in self.desk.contents.teams:
            if other != team:
                self.other_teams.addAction(other.name.replace("&", "&&"), partial(self._move, other))
        self._move_button.setHidden(self.other_teams.isEmpty())
        self.players.fill(players, lambda one: before is not None and one.id == before.id)
        self._stack.setCurrentIndex(team is not None)
        self._roll.setCurrentIndex(bool(players))
        self._chosen.setVisible(bool(players))
        self._remove.setVisible(not players)
        self._team_actions.setVisible(team is not None)
        self.header.subtitle.setText("Teams and players")
        if team:
            present = sum(self._standing(player) != "left" for player in players)
            self.header.subtitle.setText(f"{team.name} · {words.count(present, 'player')}")
            self._about_team.title.setText(team.name)
            self.zones.setText(f"Speed zones at {describe(team.zones)}")

    def _show_player(self, player: Player) -> None:
        self._chosen.title.setText(player.name)
        self.standing.choose(get_args(Standing).index(self._standing(player)))
