"""One player's season."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from touchline.companion import words
from touchline.companion.reports.season_tables import season_tables
from touchline.companion.views.cards import Card, Tile
from touchline.companion.views.desk import Desk
from touchline.companion.views.season.base import PageOfSeason, tile_row
from touchline.companion.views.season.cards import BestsCard, RolesCard, TrendCard
from touchline.companion.views.season.estimates import FormCard, SuitedCard
from touchline.companion.views.season.player_tables import session_columns, week_columns
from touchline.companion.views.squad.page import SquadPage
from touchline.companion.views.table import Table
from touchline.companion.views.widgets import GAP, Choice, Segments, column, label, scrolling
from touchline.companion.words import season as season_words
from touchline.core.players.season.trends import Best, personal_bests

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.players.season.dates import Season
    from touchline.core.players.season.outings import Outing
    from touchline.core.players.season.totals import PlayerSeason


@dataclass(frozen=True)
class _Found:
    seasons: Sequence[Season]
    season: PlayerSeason
    career: Sequence[Outing]
    bests: Sequence[Best]


class PlayerPage(PageOfSeason):
    title, under = "Player", SquadPage

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.season: PlayerSeason | None = None
        self._player_id: int | None = None
        self.views, self.players = Segments("View", ("Overview", "Sessions", "Weeks")), Choice("Player")
        self.players.activated.connect(lambda: self.load(self.players.currentData()))
        self.header.add(self.views, self.players, self.seasons, self.export)
        self.sessions, self.weeks = (
            Table(session_columns(), descending=True),
            Table(week_columns(()), descending=True),
        )
        self.sessions.setAccessibleName("Sessions")
        self.sessions.opened.connect(lambda outing: desk.session_wanted.emit(outing.session_id))
        self.weeks.setAccessibleName("Weeks")
        self._stack = QStackedWidget()
        self._stack.addWidget(self._overview())
        self._stack.addWidget(Card(column(self.sessions)))
        self._stack.addWidget(Card(column(self.weeks, label(season_words.ABOUT_WEEKS, "caption", wrap=True))))
        self.views.chosen.connect(self._stack.setCurrentIndex)
        self.body.addWidget(self._stack)

    def _overview(self) -> QWidget:
        self.turnout, self.minutes, self.share, self.week = tiles = [
            Tile(caption)
            for caption in ("Attendance", "Minutes in matches", "Share of the minutes", "Latest week")
        ]
        self.trend, self.bests, self.roles = TrendCard(), BestsCard(), RolesCard()
        self.suited, self.form = SuitedCard(self.desk), FormCard(self.desk)
        self.trend.chart.opened.connect(self.desk.session_wanted)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        grid.addWidget(self.trend, 0, 0, 1, 2)
        grid.addWidget(self.bests, 0, 2)
        for place, card in enumerate((self.roles, self.suited, self.form)):
            grid.addWidget(card, 1, place)
            grid.setColumnStretch(place, 1)
        whole = column(tile_row(tiles), gap=GAP)
        whole.addLayout(grid, 1)
        return scrolling(whole)

    def load(self, player_id: int) -> None:
        self.leave()
        self._player_id = player_id
        self.reload()

    def leave(self) -> None:
        """Nothing of her is left to be seen under the next player's name, or after she is erased."""
        self._player_id = self.season = None
        self._stack.hide()
        self.suited.clear()
        self.form.clear()

    def reload(self) -> None:
        everyone, pick = self.desk.contents.players, self.season_picker()
        player = next((one for one in everyone if one.id == self._player_id), None)
        if not player:
            if self._player_id is not None:
                self.desk.page_wanted.emit(SquadPage)
            return
        self.header.title.setText(player.name)
        self.players.clear()
        for one in (one for one in everyone if one.team_id == player.team_id):
            self.players.addItem(one.name, one.id)
        self.players.setCurrentIndex(self.players.findData(player.id))

        def read(library: Library) -> _Found:
            seasons, career = library.history.seasons(player.team_id), library.history.outings(player)
            return _Found(
                seasons, library.history.player_season(player, pick(seasons)), career, personal_bests(career)
            )

        self.desk.read(read, self._show, key=self)

    def export_all(self) -> None:
        if season := self.season:
            self.save(f"{season.player.name}, {season.season.name}.xlsx", lambda: season_tables([season]))

    def _show(self, found: _Found) -> None:
        hers = found.season
        if hers.player.id != self._player_id:
            return
        self.season = hers
        team = next(team.name for team in self.desk.contents.teams if team.id == hers.player.team_id)
        self.header.subtitle.setText(f"{team} · {hers.season.name}")
        self.show_seasons(found.seasons, hers.season, simulated=hers.simulated)
        self.export.setEnabled(bool(hers.outings))
        self._show_tiles(hers)
        self.trend.show_outings(found.career, hers.season.span)
        self.bests.show_bests(found.bests)
        self.roles.show_roles(hers.role_minutes)
        self.sessions.columns, self.weeks.columns = session_columns(), week_columns(hers.weeks)
        self.sessions.fill(hers.outings)
        self.weeks.fill(hers.weeks)
        self.views.setVisible(bool(hers.outings))
        self._stack.setCurrentIndex(self.views.index if hers.outings else 0)
        self._stack.show()
        self.suited.load(hers.player)
        self.form.load(hers)

    def _show_tiles(self, hers: PlayerSeason) -> None:
        share, week = hers.share, hers.weeks[-1] if hers.weeks else None
        matches, training = map(
            season_words.attended, (hers.attendance("match"), hers.attendance("training"))
        )
        turnout = (
            f"Matches {matches}, training {training}"
            if hers.outings
            else "Confirm who wore what in a session"
        )
        self.turnout.say(words.share(hers.attendance().share), turnout)
        if share.standing:
            of_time = (
                f"{words.share(share.of_available)} of the time in {season_words.matches(share.matches)}"
            )
            self.minutes.say(words.figure(share.minutes), of_time)
            over = f"{words.signed(-share.owed_minutes)} min against an even share"
            self.share.say(season_words.STANDING[share.standing], over)
        else:
            for tile in (self.minutes, self.share):
                tile.say(words.UNKNOWN, "No match yet")
        if week:
            amount = (
                words.distance(week.distance_m) if week.distance_m else f"{words.figure(week.minutes)} min"
            )
            verdict = (
                f": {season_words.AGAINST_USUAL[week.against_usual].lower()}" if week.against_usual else ""
            )
            self.week.say(amount, f"From {season_words.short_day(week.monday)}{verdict}")
        else:
            self.week.say(words.UNKNOWN, "No session yet")
