"""The page of one session."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QStackedWidget

from touchline.companion.reports import words
from touchline.companion.views.corrections.tab import CorrectTab
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.pitchside.chances import ChancesTab
from touchline.companion.views.ratings.tab import RatingsTab
from touchline.companion.views.session.corners import CornersDialog
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.replay import Replay
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.session.wearers import WearersDialog
from touchline.companion.views.sessions import SessionsPage, times
from touchline.companion.views.tactics.formation import FormationTab
from touchline.companion.views.tactics.methods import MethodsTab
from touchline.companion.views.tactics.shape import ShapeTab
from touchline.companion.views.value.estimates import Estimates
from touchline.companion.views.value.momentum import MomentumTab
from touchline.companion.views.value.phases import PhasesTab
from touchline.companion.views.widgets import (
    Choice,
    EmptyState,
    button,
    column,
    label,
    panel,
    row,
    set_role,
    tip,
)

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

TABS: tuple[type[Tab], ...] = (
    Overview,
    MomentumTab,
    FormationTab,
    ShapeTab,
    PhasesTab,
    ChancesTab,
    RatingsTab,
    Replay,
    CorrectTab,
    MethodsTab,
)


class SessionPage(Page):
    title, icon, under = "Session", "sessions", SessionsPage

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analysis: Analysis | None = None
        self._session_id: int | None = None
        self._chosen: str | None = None
        self.badge = label("Simulated", "badge")
        self.badge.setToolTip(
            tip("Nobody played this: the players, their runs and the GPS error are made up.")
        )
        self.header.title_row.insertWidget(1, self.badge)
        self.pitch_button = button("Set the pitch…", self._set_pitch)
        self.wearers_button = button("Who wore what…", self._set_wearers)
        self.header.add(self.pitch_button, self.wearers_button)
        self.tabs = {kind: kind(desk) for kind in TABS}
        self._switches = {kind: button(kind.title, partial(self.show_tab, kind), "tab") for kind in TABS}
        self._tab_stack = QStackedWidget()
        for kind, tab in self.tabs.items():
            self._tab_stack.addWidget(tab)
            self._switches[kind].setCheckable(True)
            tab.picked.connect(self._remember)
            tab.replay_wanted.connect(self._watch)
        self._tab = TABS[0]
        self.period = Choice("Period", letters=22)
        self.period.activated.connect(self._redraw)
        self._results = panel(
            column(row(*self._switches.values(), None, self.period), self._tab_stack, gap=10)
        )
        self.waiting = EmptyState("sessions", "", "")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(self._results)
        self.body.addWidget(self._stack)
        desk.changed.connect(self._reload)

    def load(self, session_id: int) -> None:
        self._session_id, self._chosen, self._tab = session_id, None, TABS[0]
        self._say("Opening the session…", "")
        self._reload()

    def leave(self) -> None:
        self._session_id = None

    def show_tab(self, kind: type[Tab]) -> None:
        self._tab = kind
        self._redraw()
        self.tabs[kind].setFocus()

    def _reload(self) -> None:
        session_id, zones = self._session_id, self.desk.demo.zones if self.desk.demo else None
        if session_id is not None:
            failed = partial(self._say, "This session cannot be opened")
            self.desk.read(
                lambda library: library.open(session_id, zones), self._show, failed=failed, key=self
            )

    def _say(self, title: str, text: str) -> None:
        self.analysis = None
        self.waiting.say(title, text)
        self._stack.setCurrentWidget(self.waiting)
        self.header.hide()

    def _show(self, analysis: Analysis) -> None:
        is_first, self.analysis = self.analysis is None, analysis
        session = analysis.session
        self.header.title.setText(f"{session.kind.capitalize()}, {words.day(session.span.start_s)}")
        players = words.count(len(analysis.players), "player")
        zones = f"{analysis.zones.name.capitalize()} speed zones"
        self.header.subtitle.setText(" · ".join((players, words.pitch_line(session.pitch), zones)))
        self.badge.setVisible(session.simulated)
        self.pitch_button.setVisible(session.pitch.source != "provider")
        all_named = all(result.player for result in analysis.players)
        set_role(self.wearers_button, "normal" if all_named else "primary")
        kept = (
            0 if is_first or self.period.count() != len(session.periods) + 1 else self.period.currentIndex()
        )
        self.period.clear()
        self.period.addItem("Whole match" if session.kind == "match" else "Whole session")
        for name, period in zip(words.period_names(session), session.periods, strict=True):
            self.period.addItem(f"{name}, {times(period)}")
        self.period.setCurrentIndex(kept)
        self._offer_tabs(is_match=analysis.lineup is not None)
        self._redraw()
        self.header.show()
        self._stack.setCurrentWidget(self._results)
        if is_first and self.isVisible():
            self.tabs[self._tab].setFocus()

    def _offer_tabs(self, *, is_match: bool) -> None:
        for kind, switch in self._switches.items():
            switch.setVisible(is_match or not kind.for_matches)
        if self._tab.for_matches and not is_match:
            self._tab = TABS[0]

    def _redraw(self) -> None:
        if self.analysis:
            index, tab = self.period.currentIndex(), self.tabs[self._tab]
            tab.show_scope(Scope(self.analysis, index - 1 if index else None), self._chosen)
            self._tab_stack.setCurrentWidget(tab)
            if isinstance(tab, Replay):  # some of its layers draw estimates
                analysis, redraw = self.analysis, tab.pitch.viewport().update
                self.desk.read(lambda library: Estimates.of(analysis), lambda _: redraw(), key=Estimates)
            for kind, switch in self._switches.items():
                switch.setChecked(kind is self._tab)

    def _watch(self, frame: int) -> None:
        """At the speed of life, since a moment lasts only seconds."""
        replay = self.tabs[Replay]
        assert isinstance(replay, Replay)
        self.show_tab(Replay)
        replay.speed.setCurrentIndex(0)
        replay.seek(frame)
        replay.set_playing(True)

    def _remember(self, name: str) -> None:
        self._chosen = name

    def _set_pitch(self) -> None:
        if self.analysis:
            CornersDialog(self, self.desk, self.analysis.session).open()

    def _set_wearers(self) -> None:
        if analysis := self.analysis:
            self.desk.read(
                lambda library: library.statements.wearings(analysis.session.span),
                lambda wearings: WearersDialog(self, self.desk, analysis, wearings).open(),
                key=self.wearers_button,
            )
