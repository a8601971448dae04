"""A team's season."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.reports.season_tables import season_tables
from touchline.companion.views.cards import Card, Stage, Tile
from touchline.companion.views.desk import Desk
from touchline.companion.views.places import SESSIONS
from touchline.companion.views.season.base import PageOfSeason, tile_row
from touchline.companion.views.season.team_tables import NAME, VIEWS
from touchline.companion.views.table import Table
from touchline.companion.views.widgets import GAP, Segments, button, column, label, row, set_role
from touchline.companion.words import season as season_words

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.players.season.dates import Season
    from touchline.core.players.season.totals import TeamSeason


NO_SEASON = (
    "No season yet",
    "Open a session and say who wore which vest. Minutes, attendance and weeks then add up here.",
)


class SeasonPage(PageOfSeason):
    title = "Season"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.season: TeamSeason | None = None
        self._team_name = ""
        self.waiting = button("", self._open_waiting, "quiet")
        self.waiting.hide()
        self.header.add(self.waiting, self.seasons, self.export)
        self.held, self.turnout, self.fair, self.owed = tiles = [
            Tile(caption)
            for caption in ("Sessions", "Attendance", "Fair share of minutes", "Most due a game")
        ]
        self.views = Segments("Table", [view.title for view in VIEWS])
        self.views.chosen.connect(self._show_view)
        self.table = Table([NAME])
        self.table.setAccessibleName("Players")
        set_role(self.table, "dense")
        self.table.opened.connect(lambda one: desk.player_wanted.emit(one.player.id))
        self.table.clicked.connect(lambda index: self.table.opened.emit(self.table.row_at(index)))
        self._about = label(role="caption", wrap=True)
        above = row(self.views, None, button("Save as CSV…", self._export_view, "quiet"))
        whole = column(tile_row(tiles), gap=GAP)
        whole.addWidget(Card(column(above, self.table, self._about)), 1)
        sessions = button("Go to the sessions", lambda: SESSIONS.visit(desk), "primary")
        self.stage = Stage("season", whole, sessions)
        self.body.addWidget(self.stage)
        self._show_view()

    def reload(self) -> None:
        team, pick = self.desk.team, self.season_picker()
        waiting = self._waiting_ids()
        self.waiting.setText(f"Confirm wearers in {words.count(len(waiting), 'session')}…")
        self.waiting.setVisible(bool(waiting))
        if not team:
            self.header.subtitle.setText("Minutes, attendance and weeks")
            self.stage.say(*NO_SEASON)
            return

        def read(library: Library) -> tuple[Sequence[Season], TeamSeason]:
            seasons = library.history.seasons(team.id)
            return seasons, library.history.team_season(team.id, pick(seasons))

        self.desk.read(read, lambda found: self._show(team.name, *found), key=self)

    def export_all(self) -> None:
        if season := self.season:
            self.save(f"{self._team_name}, {season.season.name}.xlsx", lambda: season_tables(season.players))

    def _export_view(self) -> None:
        view = VIEWS[self.views.index]
        if season := self.season:
            self.save(f"{self._team_name}, {view.title.lower()}.csv", lambda: [view.sheet(season.players)])

    def _waiting_ids(self) -> list[int]:
        team_id = self.desk.team and self.desk.team.id
        sessions = self.desk.contents.sessions
        return [one.id for one in sessions if one.unconfirmed and one.team_id in (None, team_id)]

    def _open_waiting(self) -> None:
        self.desk.confirmation_wanted.emit(self._waiting_ids()[0])

    def _show(self, team_name: str, seasons: Sequence[Season], season: TeamSeason) -> None:
        self.season, self._team_name = season, team_name
        self.show_seasons(seasons, season.season, simulated=season.simulated)
        self.header.subtitle.setText(f"{team_name} · {season.season.name}")
        self.export.setEnabled(bool(season.sessions))
        if season.sessions:
            self.stage.reveal()
        else:
            self.stage.say(*NO_SEASON)
        self._show_tiles(season)
        self._fill_table()

    def _show_tiles(self, season: TeamSeason) -> None:
        self.held.say(words.figure(len(season.sessions)), season_words.sessions_held(season))
        ever_present = sum(bool(one.outings) and not one.missed for one in season.players)
        self.turnout.say(words.share(season.attendance.share), f"{ever_present} never missed a session")
        shares = [one for one in season.shares if one.standing]
        if not shares:
            for tile in (self.fair, self.owed):
                tile.say(words.UNKNOWN, "No match yet")
            return
        short = sum(one.standing == "less" for one in shares)
        self.fair.say(f"{len(shares) - short} of {len(shares)} players", "have had a fair share or more")
        if (owed_minutes := round(shares[0].owed_minutes)) > 0:
            self.owed.say(shares[0].name, f"{words.count(owed_minutes, 'minute')} short of an even share")
        else:
            self.owed.say("Nobody", "The minutes are even")

    def _show_view(self) -> None:
        view = VIEWS[self.views.index]
        self._about.setText(view.about)
        self._arranged = False
        self._fill_table()

    def _fill_table(self) -> None:
        if not self.season:
            return
        view, before = VIEWS[self.views.index], self.table.current
        self.table.columns = view.columns(self.season)
        if not self._arranged:  # new figures keep the order that the coach chose
            self.table.order_by(view.sorted_by)
            self._arranged, before = True, None
        self.table.fill(self.season.players, lambda one: before is not None and one.player == before.player)
