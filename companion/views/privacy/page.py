"""Export, erasure, retention and backups."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QSizePolicy

from touchline.companion.views.cards import Section
from touchline.companion.views.choosers import choose_target
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import ConfirmDialog
from touchline.companion.views.page import Page
from touchline.companion.views.privacy.dialogs import EraseDialog, ExportDialog
from touchline.companion.views.privacy.rescue import RestoreDialog
from touchline.companion.views.privacy.unplaced import UnplacedList
from touchline.companion.views.widgets import GAP, Choice, button, column, label, panel, row
from touchline.companion.words import count
from touchline.companion.words.privacy import loss_line, moment
from touchline.core.library.backups.backup import back_up, backed_up_s, usual_name
from touchline.core.library.backups.snapshots import snapshots
from touchline.core.library.privacy.retention import Retention, retention, set_retention

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.library.privacy.purge import Loss

AWAY_DAYS = (7, 14, 30, 60, 90)
SESSION_YEARS = (1, 2, 3, 5)


class OnePlayer(Section):
    def __init__(self, desk: Desk) -> None:
        self.player = Choice("Player")
        self._buttons = [
            button("Export…", lambda: ExportDialog(self, desk, self.player.currentData()).open()),
            button("Erase…", lambda: EraseDialog(self, desk, self.player.currentData()).open()),
        ]
        about = "A family may ask for a copy of all that is kept about their child, or for it to be erased."
        super().__init__(
            "One player", label(about, "muted", wrap=True), None, self.player, row(*self._buttons, None)
        )
        self._desk = desk
        self.player.currentIndexChanged.connect(self._allow)

    def fill(self) -> None:
        """Nobody is chosen until the coach does, so a stray click cannot erase the first in the list."""
        contents, chosen = self._desk.contents, self.player.currentData()
        teams = {team.id: f" ({team.name})" if len(contents.teams) > 1 else "" for team in contents.teams}
        self.player.clear()
        self.player.setPlaceholderText("Choose a player" if contents.players else "No players yet")
        for player in contents.players:
            self.player.addItem(player.name + teams[player.team_id], player)
        self.player.setCurrentIndex(contents.players.index(chosen) if chosen in contents.players else -1)
        self._allow()

    def _allow(self) -> None:
        for each in self._buttons:
            each.setEnabled(self.player.currentIndex() >= 0)


class Keeping(Section):
    def __init__(self, desk: Desk) -> None:
        self.away, self.sessions = Choice("Positions away from the venue"), Choice("Sessions")
        super().__init__(
            "How long data is kept",
            label("Positions away from the venue, such as the way home", "muted", wrap=True),
            self.away,
            None,
            label("Sessions", "muted"),
            self.sessions,
        )
        self._desk = desk
        for choice in (self.away, self.sessions):
            choice.activated.connect(self._propose)

    def fill(self) -> None:
        self._desk.read(lambda library: retention(library.database), self._show, key=self)

    def _show(self, kept: Retention) -> None:
        self.away.clear()
        for days in sorted({*AWAY_DAYS, kept.away_days}):
            self.away.addItem(f"{count(days, 'day')} after the sync or import", days)
        self.sessions.clear()
        for years in sorted({*SESSION_YEARS, kept.session_years or 1}):
            self.sessions.addItem(count(years, "year"), years)
        self.sessions.addItem("Until they are erased", 0)
        self.away.setCurrentIndex(self.away.findData(kept.away_days))
        self.sessions.setCurrentIndex(self.sessions.findData(kept.session_years or 0))

    def _propose(self) -> None:
        wanted = Retention(self.away.currentData(), self.sessions.currentData() or None)

        def look(library: Library) -> Loss:
            from touchline.core.library.privacy.purge import loss_under

            return loss_under(library, wanted)

        def store(library: Library) -> None:
            set_retention(library.database, wanted)

        def decide(loss: Loss) -> None:
            if line := loss_line(loss):
                dialog = ConfirmDialog(self, self._desk, "Keep data for less time", line, "Delete", store)
                dialog.rejected.connect(self.fill)
                dialog.open()
            else:
                self._desk.change(store)

        self._desk.read(look, decide, key=self)


class Backups(Section):
    def __init__(self, desk: Desk) -> None:
        self._file, self._automatic = label(wrap=True), label(role="caption", wrap=True)
        about = (
            "One file holds the whole library. Keep it off this computer, where only the club can read it."
        )
        super().__init__(
            "Backup",
            label(about, "muted", wrap=True),
            None,
            column(self._file, self._automatic, gap=2),
            row(
                button(
                    "Back up…",
                    lambda: choose_target(self, desk, "Back up", usual_name(), self.back_up),
                    "primary",
                ),
                button("Restore…", lambda: RestoreDialog(self, desk).open()),
                None,
            ),
        )
        self._desk = desk

    def fill(self) -> None:
        def look(library: Library) -> tuple[float | None, float | None]:
            automatic = snapshots(library.database.folder)
            return backed_up_s(library.database), automatic[0].taken_s if automatic else None

        self._desk.read(look, lambda times_s: self._show(*times_s), key=self)

    def back_up(self, path: Path) -> None:
        def done(nothing: None) -> None:
            self._desk.notify(Notice(f"Saved {path}.", "good"))
            self.fill()

        self._desk.run(
            lambda library, job: back_up(library.database, path, job.check), done, doing="Backing up…"
        )

    def _show(self, file_s: float | None, automatic_s: float | None) -> None:
        self._file.setText(f"Last backup: {moment(file_s)}" if file_s else "No backup has been made yet.")
        self._automatic.setText(
            f"Automatic copy on this computer: {moment(automatic_s)}" if automatic_s else ""
        )
        self._automatic.setVisible(bool(automatic_s))


class PrivacyPage(Page):
    title = "Privacy"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.header.subtitle.setText(
            "Everything stays on this computer. Touchline has no account and sends nothing."
        )
        self.one_player, self.keeping, self.backups = OnePlayer(desk), Keeping(desk), Backups(desk)
        self.unplaced = UnplacedList(desk)
        cards = row(gap=GAP)
        for card in (self.one_player, self.keeping, self.backups):
            cards.addWidget(card, 1)
        top = panel(cards)
        top.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.body.addWidget(top)
        self.body.addWidget(self.unplaced, 1)
        self.follow(self.enter)

    def enter(self) -> None:
        for part in (self.one_player, self.keeping, self.backups, self.unplaced):
            part.fill()
