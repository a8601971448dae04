"""Exporting and erasing one player."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QCheckBox, QWidget

from touchline.companion.views.choosers import choose_target
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import label, progress_bar, set_role
from touchline.companion.views.work import Job
from touchline.companion.words.privacy import erased_line, holdings_lines

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.library.privacy.holdings import Holdings
    from touchline.core.session.wearers import Player


class EraseDialog(Dialog):
    """Says what will go, and takes a tick and a click. Enter cancels."""

    def __init__(self, parent: QWidget, desk: Desk, player: Player) -> None:
        super().__init__(parent, "Erase a player", action="Erase for good")
        self._desk, self._player = desk, player
        self._held: Holdings | None = None
        self._what, self._doubt = label("Looking…", wrap=True), label(role="warning", wrap=True)
        self._bar = progress_bar()
        self.sure = QCheckBox("I understand that this cannot be undone, even from a backup")
        self.sure.toggled.connect(self._allow)
        for part in (label(player.name, "heading", wrap=True), self._what, self._doubt, self.sure, self._bar):
            self.body.addWidget(part)
        self._doubt.hide()
        set_role(self.action, "danger")
        self.cancel.setDefault(True)
        self._allow()
        self.read(desk, self._look, self._show, self.complain)

    def submit(self) -> None:
        if held := self._held:
            self._bar.show()
            self.save(self._desk, self._erase, lambda nothing: self._desk.notify(Notice(erased_line(held))))

    def complain(self, message: str) -> None:
        self._bar.hide()
        super().complain(message)

    def _look(self, library: Library) -> Holdings:
        from touchline.core.library.privacy.holdings import holdings

        return holdings(library, self._player)

    def _erase(self, library: Library) -> None:
        from touchline.core.library.privacy.erasure import erase

        erase(library, self._player)

    def _show(self, held: Holdings) -> None:
        self._held = held
        what, *doubts = holdings_lines(held)
        self._what.setText(what)
        self._doubt.setText("".join(doubts))
        self._doubt.setVisible(bool(doubts))
        self.complain("")
        self._allow()

    def _allow(self) -> None:
        self.action.setEnabled(self.sure.isChecked() and self._held is not None)


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, player: Player) -> None:
        intro = (
            "One ZIP file for the family: figures, tags, notes, and tracks in metres on the pitch. "
            "It has nothing of team-mates, and nothing from away from the venue."
        )
        super().__init__(parent, "Export a player's data", intro, "Export…")
        self._desk, self._player, self._parent = desk, player, parent
        self.coordinates = QCheckBox("Add latitude and longitude, which show where the venues are")
        self.body.addWidget(label(player.name, "heading", wrap=True))
        self.body.addWidget(self.coordinates)

    def submit(self) -> None:
        desk, player, coordinates = self._desk, self._player, self.coordinates.isChecked()

        def write(library: Library, job: Job, path: Path) -> Notice:
            from touchline.core.library.privacy.export import export_player

            problems = export_player(library, player, path, coordinates=coordinates, progress=job.check)
            return Notice("\n".join([f"Saved {path}.", *problems]), "warning" if problems else "good")

        def chosen(path: Path) -> None:
            desk.run(lambda library, job: write(library, job, path), desk.notify, doing="Exporting…")

        self.accept()
        choose_target(self._parent, desk, "Export a player's data", f"{player.name}.zip", chosen)
