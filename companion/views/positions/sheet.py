"""Cards from the coach's own sheet."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QCheckBox, QWidget

from touchline.companion import words
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import label
from touchline.companion.words.positions import scale_sentence

if TYPE_CHECKING:
    from touchline.core.library.club import Team
    from touchline.core.library.library import Library
    from touchline.core.library.said.skill_import import Offer


def import_sheet(parent: QWidget, desk: Desk, path: Path) -> None:
    team = desk.team

    def read(library: Library) -> Offer:
        from touchline.core.library.said.skill_import import offer

        return offer(library, team, path)

    desk.read(read, lambda offered: SheetDialog(parent, desk, team, offered).open())


class SheetDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, team: Team | None, offered: Offer) -> None:
        title = f"Import {words.count(len(offered.cards), 'card')}"
        intro = f"{scale_sentence(offered.sheet.scale)} They replace the same skills on a player's card."
        super().__init__(parent, title, intro, "Import")
        self._desk, self._team, self._offered = desk, team, offered
        for note in offered.sheet.notes:
            self.body.addWidget(label(note, "warning", wrap=True))
        self.add_strangers = QCheckBox("Add them to the squad")
        # Beside names that are known, one that is not may be a misspelling.
        self.add_strangers.setChecked(len(offered.strangers) == len(offered.cards))
        if offered.strangers:
            self.body.addWidget(label(f"Not in the squad: {words.listed(offered.strangers)}.", wrap=True))
            self.body.addWidget(self.add_strangers)

    def submit(self) -> None:
        from touchline.core.library.said.skill_import import accept

        desk, team, offered, adding = self._desk, self._team, self._offered, self.add_strangers.isChecked()
        self.save(
            desk,
            lambda library: accept(library, team, offered, add_strangers=adding),
            lambda count: desk.notify(Notice(f"Imported {words.count(count, 'card')}.", "good")),
        )
