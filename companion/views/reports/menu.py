"""The session's Share menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from touchline.companion import words
from touchline.companion.reports.digest import Digest, gather, gather_all
from touchline.companion.reports.exports import export_tables
from touchline.companion.reports.tracks import export_tracks
from touchline.companion.views.choosers import announce, choose_folder, save_as
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.value.estimates import Estimates
from touchline.companion.views.widgets import Choice, Segments, label, row, set_role
from touchline.core.saving import save

if TYPE_CHECKING:
    from touchline.companion.views.reports.card import Kind
    from touchline.companion.views.work import Job
    from touchline.core.analysis import Analysis
    from touchline.core.library.library import Library


def _everything(library: Library, analysis: Analysis) -> Digest:
    ready = Estimates.ready(analysis)
    return gather_all(analysis, library, ready.story if ready else None)


class ShareButton(QPushButton):
    """`shown` gives the session that is open, if any."""

    def __init__(self, desk: Desk, shown: Callable[[], Analysis | None]) -> None:
        super().__init__("Share")
        self._desk, self._shown = desk, shown
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("menu", True)
        self.setAutoDefault(True)
        set_role(self, "normal")
        menu = QMenu(self)

        def offer(text: str, act: Callable[[Digest], None]) -> None:
            menu.addAction(text, partial(self._start, act))

        offer("Coach's report (PDF)…", self._report)
        offer("Player cards (PDF or picture)…", self._cards)
        menu.addSeparator()
        offer("All tables (XLSX)…", partial(self._tables, "xlsx"))
        offer("Players' table (CSV)…", partial(self._tables, "csv"))
        offer("Tracks in pitch metres (ZIP)…", self._tracks)
        self.setMenu(menu)

    def _start(self, act: Callable[[Digest], None]) -> None:
        if analysis := self._shown():
            self._desk.read(lambda library: gather(analysis, library), act, key=self)

    def _report(self, digest: Digest) -> None:
        def write(library: Library, job: Job, path: Path) -> None:
            from touchline.companion.views.reports.coach import coach_report

            save(path, coach_report([_everything(library, digest.analysis)], job.check))

        save_as(self, self._desk, "Save the report", f"{digest.file_stem}.pdf", write, "Making the report…")

    def _cards(self, digest: Digest) -> None:
        if digest.wearers:
            CardsDialog(self, self._desk, digest).open()
        else:
            self._desk.notify(
                Notice("Say who wore what first: a card is only for a confirmed wearer.", "warning")
            )

    def _tables(self, suffix: str, digest: Digest) -> None:
        def write(library: Library, job: Job, path: Path) -> None:
            export_tables(path, digest if suffix == "csv" else _everything(library, digest.analysis))

        save_as(self, self._desk, "Export the figures", f"{digest.file_stem}.{suffix}", write)

    def _tracks(self, digest: Digest) -> None:
        name = f"{digest.file_stem} tracks.zip"
        save_as(
            self,
            self._desk,
            "Export the tracks",
            name,
            lambda library, job, path: export_tracks(path, digest),
        )


class CardsDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, digest: Digest) -> None:
        intro = "One for each family. A card shows that player only, and says nothing of where the pitch is."
        super().__init__(parent, "Player cards", intro, "Save…")
        self._owner, self._desk, self._digest = parent, desk, digest
        self.who, self.kind = (
            Choice("Whose card", letters=26),
            Segments("Kind of file", ("PDF", "Picture (PNG)")),
        )
        self.who.addItem(f"Everyone: {words.count(len(digest.wearers), 'card')}")
        self.who.addItems(result.name for result in digest.wearers)
        self.rated = QCheckBox("Add the player's ratings")
        self.body.addLayout(row(self.who, None, self.kind))
        self.body.addWidget(self.rated)
        if unnamed := sum(not result.player for result in digest.analysis.players):
            text = f"No card for {words.count(unnamed, 'vest')} whose wearer you have not confirmed."
            self.body.addWidget(label(text, "warning", wrap=True))

    def submit(self) -> None:
        from touchline.companion.views.reports.card import card, card_names, save_cards

        desk, light, rated, index = self._desk, self._digest, self.rated.isChecked(), self.who.currentIndex()
        kind: Kind = "png" if self.kind.index else "pdf"

        def digest(library: Library) -> Digest:
            return _everything(library, light.analysis) if rated else light

        def write_one(library: Library, job: Job, path: Path) -> None:
            save(path, card(digest(library), light.wearers[index - 1], kind, rated=rated))

        def write_all(folder: Path) -> None:
            desk.run(
                lambda library, job: save_cards(
                    folder, digest(library), light.wearers, kind, rated=rated, check=job.check
                ),
                lambda paths: announce(
                    desk, f"Saved {words.count(len(paths), 'card')} in {folder.name}.", folder
                ),
                doing="Making cards…",
            )

        self.accept()
        if index:
            name = card_names(light, kind)[light.wearers[index - 1]]
            save_as(self._owner, desk, "Save the card", name, write_one, "Making the card…")
        else:
            choose_folder(self._owner, "Choose a folder for the cards", write_all)
