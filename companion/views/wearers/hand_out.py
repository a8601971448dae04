"""The hand-out list: who gets which vest. Printed and kept in the bag, it keeps last time's answer true."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QGridLayout, QWidget

from touchline.companion.views import places
from touchline.companion.views.choosers import save_as
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.wearers.names import NameField, Names, Squad
from touchline.companion.views.widgets import Line, button, column, scrolling
from touchline.companion.words import in_counting_order
from touchline.core.saving import save
from touchline.core.session.wearers import Player

if TYPE_CHECKING:
    from touchline.companion.views.work import Job
    from touchline.core.library.club import Team
    from touchline.core.library.library import Library

INTRO = "Give the vests out like this, and afterwards one click confirms who wore what."
NOTE = "Write down any change, with the time. Keep this sheet in the bag, and put no names on the vests."
VEST_PX = 110


def ask_for_hand_out(parent: QWidget, desk: Desk) -> None:
    team = desk.team
    if not desk.contents.vests:
        desk.notify(Notice("Plug the vests in once, so that the list knows their labels.", "warning"))
    elif not team or not Squad(desk.contents, team.id).own:
        action = "Go to the squad", lambda: places.SQUAD.visit(desk)
        desk.notify(Notice("Add the team's players first, so that the list has names.", "warning", action))
    else:
        desk.read(
            lambda library: library.hand_outs.of(team.id),
            lambda wearers: HandOutDialog(parent, desk, team, wearers).open(),
            key=ask_for_hand_out,
        )


class HandOutDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, team: Team, wearers: Mapping[str, Player]) -> None:
        super().__init__(parent, "Hand-out list", f"{team.name}. {INTRO}", "Save and print…")
        self._parent, self._desk, self._team = parent, desk, team
        self._squad = Squad(desk.contents, team.id)
        self._names = Names(self._squad.own)
        self._vests = sorted(desk.contents.vests, key=lambda vest: in_counting_order(vest.label))
        self.fields: dict[str, NameField] = {}
        grid, rows = QGridLayout(), (len(self._vests) + 1) // 2
        grid.setVerticalSpacing(4)
        grid.setColumnMinimumWidth(2, 16)
        for number, vest in enumerate(self._vests):
            field = self.fields[vest.vest_id] = NameField(self._names, f"Wearer of {vest.label}", "Spare")
            field.setText(self._squad.text(wearers.get(vest.vest_id)))
            name = Line(vest.label)
            name.setFixedWidth(VEST_PX)
            grid.addWidget(name, number % rows, number // rows * 3)
            grid.addWidget(field, number % rows, number // rows * 3 + 1)
        self.body.addWidget(scrolling(column(grid, None)))
        self.buttons.insertWidget(0, button("Fill the gaps", self.fill_gaps))
        self.buttons.insertWidget(3, button("Save", lambda: self._store(printing=False)))
        self.fit(720, 150 + 36 * rows)

    def fill_gaps(self) -> None:
        empty = [field for field in self.fields.values() if not field.text().strip()]
        for field, name in zip(empty, self._without_a_vest(), strict=False):
            field.setText(name)

    def submit(self) -> None:
        self._store(printing=True)

    def _without_a_vest(self) -> list[str]:
        given = {self._squad.text(self._squad.who(field.text())) for field in self.fields.values()}
        return [name for name in self._squad.own if name not in given]

    def _store(self, *, printing: bool) -> None:
        named = {vest: who for vest, field in self.fields.items() if (who := self._squad.who(field.text()))}
        wearers = {
            vest: who
            for vest, who in named.items()
            if self._squad.text(who) in self._squad.own and isinstance(who, Player)
        }
        if strangers := [self._squad.text(who) for vest, who in named.items() if vest not in wearers]:
            self.complain(f"{strangers[0]} is not in this team. Pick a name, or add it on the Squad page.")
            return
        lines = [(vest.label, self._squad.text(wearers.get(vest.vest_id))) for vest in self._vests]
        lines += [("No vest", name) for name in self._without_a_vest()]
        parent, desk, team = self._parent, self._desk, self._team
        self.save(
            desk,
            lambda library: library.hand_outs.save(team.id, wearers),
            lambda _: _print(parent, desk, team, lines) if printing else None,
        )


def _print(parent: QWidget, desk: Desk, team: Team, lines: list[tuple[str, str]]) -> None:
    def write(library: Library, job: Job, path: Path) -> None:
        from touchline.companion.reports.tables import Table
        from touchline.companion.views.reports.listing import listing_pdf

        headers = "Vest", "Player", "Worn by someone else", "From what time", "Back in the bag"
        table = Table("Hand-out list", headers, [(*line, None, None, None) for line in lines])
        save(path, listing_pdf("Hand-out list", team.name, table, NOTE))

    save_as(parent, desk, "Save the hand-out list", f"Hand-out list {team.name}.pdf", write)
