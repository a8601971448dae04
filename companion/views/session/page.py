"""The page of one session."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from PyQt6.QtWidgets import QStackedWidget

from touchline.companion import words
from touchline.companion.views.cards import Stage
from touchline.companion.views.corrections.tab import CorrectTab
from touchline.companion.views.corrections.undo import UndoButtons
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.ratings.tab import RatingsTab
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.reports.menu import ShareButton
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.tactics.formation import FormationTab
from touchline.companion.views.tactics.methods import MethodsTab
from touchline.companion.views.tactics.shape import ShapeTab
from touchline.companion.views.value.chances import ChancesTab
from touchline.companion.views.value.momentum import MomentumTab
from touchline.companion.views.value.phases import PhasesTab
from touchline.companion.views.wearers.form import ask_who_wore_what
from touchline.companion.views.widgets import Choice, Segments, button, column, row, set_role, shortcut

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

GROUPS: dict[str, tuple[type[Tab], ...]] = {
    "Overview": (Overview,),
    "Match flow": (MomentumTab, ChancesTab, PhasesTab),
    "Tactics": (FormationTab, ShapeTab, MethodsTab),
    "Ratings": (RatingsTab,),
    "Replay": (Replay,),
    "Correct": (CorrectTab,),
}
NEARBY_S = 3 * 3600
SomeTab = TypeVar("SomeTab", bound=Tab)


class Tabs(dict[type[Tab], Tab]):
    """Each is built when it is first asked for."""

    def __init__(self, build: Callable[[type[Tab]], Tab]) -> None:
        super().__init__()
        self._build = build

    def __missing__(self, kind: type[Tab]) -> Tab:
        return self.setdefault(kind, self._build(kind))


class SessionPage(Page):
    title, under = "Session", SessionsPage

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analysis: Analysis | None = None
        self.session_id: int | None = None
        self._chosen: str | None = None
        self.wearers_button = button("Who wore what…", self._set_wearers)
        self.undo, self.share = UndoButtons(desk), ShareButton(desk, lambda: self.analysis)
        self.header.add(self.undo, self.wearers_button, self.share)
        self.tabs, self._tab_stack = Tabs(self._build), QStackedWidget()
        self._tab: type[Tab] = Overview
        self._switches = {name: button(name, partial(self._open_group, name), "tab") for name in GROUPS}
        for switch in self._switches.values():
            switch.setCheckable(True)
        self._parts = {name: Segments(name, [kind.title for kind in kinds]) for name, kinds in GROUPS.items()}
        for name, parts in self._parts.items():
            parts.chosen.connect(partial(self._open_group, name))
            parts.hide()
        self.period = Choice("Period", letters=20)
        self.period.activated.connect(self._redraw)
        bar = row(row(*self._switches.values(), gap=0), None, *self._parts.values(), self.period)
        self.stage = Stage("sessions", column(bar, self._tab_stack, gap=10))
        self.body.addWidget(self.stage)
        desk.changed.connect(self._reload)
        shortcut(self, "Ctrl+Tab Ctrl+PgDown", partial(self._turn, 1))
        shortcut(self, "Ctrl+Shift+Tab Ctrl+PgUp", partial(self._turn, -1))

    def load(self, session_id: int) -> None:
        self.session_id, self._chosen, self._tab = session_id, None, Overview
        self._say("Opening the session…", "")
        self._reload()

    def leave(self) -> None:
        if focus := self.focusWidget():
            focus.clearFocus()  # which saves an edit that is under way
        self.session_id = None

    def tab(self, kind: type[SomeTab]) -> SomeTab:
        return cast(SomeTab, self.tabs[kind])

    def show_tab(self, kind: type[Tab]) -> None:
        self._tab = kind
        self._redraw()
        self.tabs[kind].setFocus()

    def _build(self, kind: type[Tab]) -> Tab:
        tab = kind(self.desk)
        self._tab_stack.addWidget(tab)
        tab.picked.connect(self._remember)
        tab.replay_wanted.connect(self._watch)
        tab.wearers_wanted.connect(self._set_wearers)
        return tab

    def _offered(self) -> list[type[Tab]]:
        is_match = self.analysis is not None and self.analysis.lineup is not None
        return [kind for kinds in GROUPS.values() for kind in kinds if is_match or not kind.for_matches]

    def _open_group(self, name: str, *_: object) -> None:
        """At the part of it that was looked at last."""
        self.show_tab(GROUPS[name][self._parts[name].index])

    def _turn(self, way: int) -> None:
        if self.analysis:
            offered = self._offered()
            self.show_tab(offered[(offered.index(self._tab) + way) % len(offered)])

    def _reload(self) -> None:
        if self.session_id is None:
            return
        listed = self.desk.contents.sessions
        if self.analysis and all(one.id != self.session_id for one in listed):
            # A merge, or the undoing of a split, leaves one id for two sessions, so follow the other.
            span = self.analysis.session.span
            heirs = [one for one in listed if one.span.overlap_s(span.padded(NEARBY_S))]
            if not heirs:
                self.desk.page_wanted.emit(SessionsPage)
                return
            self.session_id = min(heirs, key=lambda one: abs(one.span.start_s - span.start_s)).id
        session_id, zones = self.session_id, self.desk.demo.zones if self.desk.demo else None
        failed = partial(self._say, "This session cannot be opened")
        self.desk.read(lambda library: library.open(session_id, zones), self._show, failed=failed, key=self)

    def _say(self, title: str, text: str) -> None:
        self.analysis = None
        self.stage.say(title, text)
        self.header.hide()

    def _show(self, analysis: Analysis) -> None:
        is_first, self.analysis = self.analysis is None, analysis
        session = analysis.session
        self.header.title.setText(f"{session.kind.capitalize()}, {words.day(session.span.start_s)}")
        players = words.count(len(analysis.players), "player")
        zones = f"{analysis.zones.name.capitalize()} speed zones"
        team = next((one.team for one in self.desk.contents.sessions if one.id == self.session_id), None)
        facts = team, words.times(session.span), players, words.pitch_line(session.pitch), zones
        self.header.subtitle.setText(" · ".join(filter(None, facts)))
        self.header.simulated.setVisible(session.simulated)
        all_named = all(result.player for result in analysis.players)
        set_role(self.wearers_button, "normal" if all_named else "primary")
        kept = (
            0 if is_first or self.period.count() != len(session.periods) + 1 else self.period.currentIndex()
        )
        self.period.clear()
        self.period.addItem("Whole match" if session.kind == "match" else "Whole session")
        for name, period in zip(words.period_names(session), session.periods, strict=True):
            self.period.addItem(f"{name}, {words.times(period)}")
        self.period.setCurrentIndex(kept)
        if self._tab not in self._offered():
            self._tab = Overview
        self._redraw()
        self.header.show()
        self.stage.reveal()
        if is_first and self.isVisible():
            self.tabs[self._tab].setFocus()

    def _redraw(self) -> None:
        if not self.analysis:
            return
        index, tab, offered = self.period.currentIndex(), self.tabs[self._tab], self._offered()
        tab.show_scope(Scope(self.analysis, index - 1 if index else None, self.session_id), self._chosen)
        self._tab_stack.setCurrentWidget(tab)
        self.period.setVisible(tab.by_period)
        for name, kinds in GROUPS.items():
            self._switches[name].setVisible(kinds[0] in offered)
            self._switches[name].setChecked(self._tab in kinds)
            self._parts[name].setVisible(self._tab in kinds and len(kinds) > 1)
            if self._tab in kinds:
                self._parts[name].choose(kinds.index(self._tab))

    def _watch(self, frame: int) -> None:
        """At the speed of life, since a moment lasts only seconds."""
        replay = self.tab(Replay)
        self.show_tab(Replay)
        replay.speed.setCurrentIndex(0)
        replay.seek(frame)
        replay.set_playing(True)

    def _remember(self, name: str) -> None:
        self._chosen = name

    def _set_wearers(self) -> None:
        if self.analysis:
            ask_who_wore_what(self, self.desk, self.analysis)
