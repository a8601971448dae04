"""Where each player might play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QFileDialog, QStackedWidget

from touchline.companion.views.cards import Section, Stage
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.places import SQUAD
from touchline.companion.views.positions.card import CardDialog
from touchline.companion.views.positions.likeness import Likeness
from touchline.companion.views.positions.lineup import Lineup
from touchline.companion.views.positions.players import Players
from touchline.companion.views.positions.sheet import import_sheet
from touchline.companion.views.widgets import GAP, Details, Segments, button, column, label
from touchline.core.library.squads import squad_of
from touchline.core.players.positions.likeness import SquadMap, squad_map
from touchline.core.players.positions.squad import Member

if TYPE_CHECKING:
    from touchline.core.library.library import Library

METHOD = (
    "A percentage is how often similar professionals play that position. A player may have several, "
    "so they do not add up to 100. It comes from a neural network trained on a video game's ratings of adult "
    "men and women, and is untested on children, who gain from trying every position. Pace and stamina are "
    "top speed and distance per minute this season, against the squad's. What drives a position is found "
    "with Shapley values, the map by principal component analysis, and the line-up by optimal assignment."
)
NO_PLAYERS = (
    "No players yet",
    "Add your players, then fill in a one-minute skills card for each. Or import a sheet with a Name column "
    "and skills such as Tackling and Finishing, marked from 1 to 5.",
)
MAP_NOTE = (
    "Players who lie close together have similar skills. Each shows the likeliest position, an estimate."
)


class PositionsPage(Page):
    title = "Positions"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.squad: list[Member] = []
        self._player_id: int | None = None
        self.players, self.likeness, self.lineup = Players(desk), Likeness(), Lineup(desk)
        self.players.table.opened.connect(self._fill_in)
        self.players.table.chosen.connect(lambda member: self._remember(member.player.id))
        self.likeness.picked.connect(self.show_player)
        self._views = QStackedWidget()
        for view in (
            self.players,
            Section("Who is like whom", self.likeness, label(MAP_NOTE, "caption")),
            self.lineup,
        ):
            self._views.addWidget(view)
        self.tabs = Segments("View", ("Players", "Squad map", "Line-up"))
        self.tabs.chosen.connect(self._views.setCurrentIndex)
        self._fill = button("Fill in card…", self._fill_in, "primary")
        self.tabs.setContentsMargins(0, 0, GAP, 0)
        self.header.add(self.tabs, button("Import sheet…", self._choose_sheet), self._fill)
        squad = button("Go to the squad", lambda: SQUAD.visit(desk), "primary")
        self.stage = Stage("positions", column(self._views, Details(METHOD), gap=GAP // 3), squad)
        self.body.addWidget(self.stage)
        self.follow(self.enter)

    def enter(self) -> None:
        team = self.desk.team

        def read(library: Library) -> tuple[list[Member], list[Member], SquadMap | None]:
            squad = squad_of(library, team.id) if team else []
            carded = [member for member in squad if member.suitability]
            return squad, carded, squad_map([member.described for member in carded])

        self.desk.read(read, lambda found: self._show(*found), key=self)

    def show_player(self, player_id: int) -> None:
        self.players.table.select(lambda member: member.player.id == player_id)
        self._remember(player_id)  # for a squad that is still being read
        self.tabs.choose(0)
        self._views.setCurrentIndex(0)

    def _remember(self, player_id: int) -> None:
        self._player_id = player_id

    def _show(self, squad: list[Member], carded: list[Member], found: SquadMap | None) -> None:
        self.squad, team = squad, self.desk.team
        self.header.subtitle.setText(
            f"{team.name} · {len(carded)} of {len(squad)} have a skills card"
            if team and squad
            else "Where each might play"
        )
        if squad:
            self.stage.reveal()
        else:
            self.stage.say(*NO_PLAYERS)
        for part in (self.tabs, self._fill):
            part.setVisible(bool(squad))
        self.players.show_squad(squad, self._player_id)
        self.likeness.show_map(carded, found)
        self.lineup.show_squad(squad)

    def _fill_in(self) -> None:
        if member := self.players.table.current:
            waiting = [other for other in self.squad if not other.card.known and other is not member]
            CardDialog(self, self.desk, member, waiting, self.show_player).open()

    def _choose_sheet(self) -> None:
        choose_files(
            self,
            "Import a sheet of skills",
            lambda paths: import_sheet(self, self.desk, paths[0]),
            QFileDialog.FileMode.ExistingFile,
        )
