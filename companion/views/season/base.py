"""What the team's and a player's pages share: the choice of season, the export, and staying up to date."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QHBoxLayout

from touchline.companion.reports.tables import Table as Sheet
from touchline.companion.reports.tables import write_table
from touchline.companion.views.cards import Tile
from touchline.companion.views.choosers import save_as
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.widgets import GAP, Choice, button, row, tip
from touchline.companion.words import season as season_words

if TYPE_CHECKING:
    from touchline.core.players.season.dates import Season


def tile_row(tiles: Sequence[Tile]) -> QHBoxLayout:
    across = row(gap=GAP)
    for tile in tiles:
        across.addWidget(tile, 1)
    return across


class PageOfSeason(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.seasons = Choice("Season", 18)
        self.seasons.setToolTip(tip(season_words.ABOUT_SEASONS))
        self.seasons.hide()
        self.seasons.activated.connect(self.reload)
        self.export = button("Export…", self.export_all)
        self.export.setToolTip("Save every table in one workbook")
        self.export.setEnabled(False)
        self.follow(self.reload)

    def enter(self) -> None:
        self.reload()

    def reload(self) -> None:
        raise NotImplementedError

    def export_all(self) -> None:
        raise NotImplementedError

    def season_picker(self) -> Callable[[Sequence[Season]], Season]:
        """For a worker thread: finds the chosen season among those there are by then, or else the newest."""
        name = self.seasons.currentText() if self.seasons.currentIndex() > 0 else None
        return lambda seasons: next((one for one in seasons if one.name == name), seasons[0])

    def show_seasons(self, seasons: Sequence[Season], shown: Season, *, simulated: bool) -> None:
        self.seasons.clear()
        self.seasons.addItems(one.name for one in seasons)
        self.seasons.setCurrentText(shown.name)
        self.seasons.setVisible(len(seasons) > 1)
        self.header.simulated.setVisible(simulated)

    def save(self, name: str, sheets: Callable[[], Sequence[Sheet]]) -> None:
        def write(library: object, job: object, path: Path) -> None:
            write_table(path, *sheets())

        save_as(self, self.desk, "Export", name, write)
