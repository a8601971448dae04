"""Adding many players at once, from pasted names or a sheet, with a look at the result first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PyQt6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import GAP, button, column, label, named, row
from touchline.core.library.club import FIRST_TEAM, Listed, name_key
from touchline.core.session.wearers import Player

INTRO = (
    "Paste names from a message or a spreadsheet, one on each line. Or import a CSV or Excel sheet with a "
    "Name column, and Team and Status if you like. Nothing else in it is kept."
)
STANDINGS = {"member": "Member", "trialist": "Trialist", "left": "Left"}


class Entry(NamedTuple):
    listed: Listed
    passed_over: str
    """Why it will not be added, if it will not."""


COLUMNS: list[Column[Entry]] = [
    Column("Player", lambda one: one.listed.name, stretch=True),
    Column("Team", lambda one: one.listed.team, stretch=True),
    Column("Status", lambda one: one.passed_over or STANDINGS[one.listed.standing]),
]


class EnrolDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Add players", INTRO, "Add")
        self._desk = desk
        self._sheet: Path | None = None
        self.team = named(QLineEdit(desk.team.name if desk.team else ""), "Team")
        self.team.setPlaceholderText(FIRST_TEAM)
        self.team.textChanged.connect(self._preview)
        self.text = named(QPlainTextEdit(), "Names")
        self.text.setPlaceholderText("One name on each line")
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(lambda: self.read_sheet([]))
        self.table = named(Table(COLUMNS), "Players to add")
        sides = row(gap=GAP)
        sides.addLayout(column(row(label("Team"), self.team), self.text), 2)
        sides.addWidget(Card(column(self.table), padding=4), 3)
        self.body.addLayout(sides)
        self.buttons.insertWidget(0, button("Import a sheet…", self._choose_sheet))
        self._show([])
        self.fit(780, 520)
        self.text.setFocus()

    def read_sheet(self, paths: Sequence[Path]) -> None:
        self._sheet = paths[0] if paths else None
        self._preview()

    def submit(self) -> None:
        listed, desk = [entry.listed for entry in self.table.rows], self._desk

        def added(players: list[Player]) -> None:
            if players:
                desk.choose_team(players[0].team_id)
            desk.notify(Notice(f"Added {words.count(len(players), 'player')}.", "good"))

        self.save(desk, lambda library: library.club.enrol(listed), added)

    def _choose_sheet(self) -> None:
        choose_files(self, "Import a squad", self.read_sheet, QFileDialog.FileMode.ExistingFile)

    def _preview(self) -> None:
        def refused(message: str) -> None:
            self._show([])
            self.complain(message)

        work = _reader(self._sheet, self.text.toPlainText(), " ".join(self.team.text().split()) or FIRST_TEAM)
        self.action.setEnabled(False)
        self.read(self._desk, lambda library: work(), self._show, refused)

    def _show(self, found: Sequence[Listed]) -> None:
        teams = {team.id: name_key(team.name) for team in self._desk.contents.teams}
        seen = {
            (teams[one.team_id], name_key(one.name)): "Already there" for one in self._desk.contents.players
        }
        entries = []
        for one in found:
            key = name_key(one.team), name_key(one.name)
            entries.append(Entry(one, seen.get(key, "")))
            seen.setdefault(key, "Listed twice")
        new = sum(not entry.passed_over for entry in entries)
        self.table.fill(entries)
        self.action.setText(f"Add {words.count(new, 'player')}" if new else "Add")
        self.action.setEnabled(bool(new))
        twice = next((entry.listed.name for entry in entries if entry.passed_over == "Listed twice"), None)
        self.complain(f"{twice} is listed twice. If they are two players, add an initial." if twice else "")


def _reader(sheet: Path | None, text: str, team: str) -> Callable[[], list[Listed]]:
    def read() -> list[Listed]:
        from touchline.core.library.said.team_sheet import read_pasted, read_team_sheet

        return read_team_sheet(sheet, team) if sheet else read_pasted(text, team) if text.strip() else []

    return read
