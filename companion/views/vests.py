"""After training: the vests as they sync, those that are missing, and the sessions that came of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QGridLayout, QStackedWidget

from touchline.companion import words
from touchline.companion.vests.sync import Progress, Result
from touchline.companion.views.cards import Card, EmptyState, Glyph
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.sessions import title_of
from touchline.companion.views.syncing import TOPIC, Syncer, name_missing
from touchline.companion.views.wearers.hand_out import ask_for_hand_out
from touchline.companion.views.widgets import (
    GAP,
    Line,
    button,
    column,
    discard,
    label,
    progress_bar,
    row,
    scrolling,
    set_role,
    tip,
)
from touchline.companion.words import in_counting_order

if TYPE_CHECKING:
    from touchline.core.library.said.hand_outs import Missing
    from touchline.core.session.summary import SessionSummary

CARDS_ACROSS = 5
MOST_SESSIONS = 3
WAITING = (
    "Plug in the vests",
    "Switch them on and connect them with cables that carry data, all at once on a hub or one by one. "
    "Each appears here and syncs by itself.",
)
RECORDING = "The virtual vests are recording", "In a few seconds they plug in and sync, as real ones do."


class VestCard(Card):
    def __init__(self) -> None:
        self.name, self.bar = Line(role="heading"), progress_bar()
        self.state, self.notes = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.shown: Progress | None = None
        super().__init__(column(self.name, self.bar, self.state, self.notes, None, gap=7), padding=10)

    def show_progress(self, event: Progress) -> None:
        self.shown, outcome = event, event.outcome
        self.name.setText(event.label or event.place)
        self.setToolTip(tip(event.place))
        synced = outcome is not None and outcome.result is Result.SYNCED
        self.bar.setRange(0, 100 if outcome or event.total_bytes else 0)
        self.bar.setValue(100 if synced else min(100 * event.done_bytes // max(event.total_bytes, 1), 100))
        text, role = _state(event)
        self.state.setText(text)
        set_role(self.state, role)
        set_role(self.bar, role)
        self.notes.setText(" ".join(outcome.notes) if outcome else "")
        self.notes.setVisible(bool(self.notes.text()))


def _state(event: Progress) -> tuple[str, str]:
    outcome = event.outcome
    if outcome is None:
        copied = f"Copying {event.done_bytes / 1000:,.0f} of {event.total_bytes / 1000:,.0f} kB"
        return copied if event.total_bytes else "Connecting…", "muted"
    if outcome.result is Result.SYNCED:
        return "✓ Synced" if outcome.new_bytes else "✓ Nothing new", "good"
    cause = outcome.message.removeprefix(f"{outcome.label or outcome.place}: ")
    return words.sentence(cause), "bad" if outcome.result is Result.FAILED else "muted"


class ReadyCard(Card):
    """A session that the vests brought, and the next step with it."""

    def __init__(self, desk: Desk, session: SessionSummary) -> None:
        title = f"{title_of(session)}, {words.day(session.span.start_s)}, {words.times(session.span)}"
        if session.unconfirmed:
            state = f"{session.unconfirmed} of {words.count(session.vests, 'vest')} to confirm"
            about = Line(f"{state}. Until then they count for nobody.", "muted")
        else:
            about = Line(f"✓ {session.team}: every wearer is confirmed", "good")
        confirm = partial(desk.confirmation_wanted.emit, session.id)
        read = partial(desk.session_wanted.emit, session.id)
        steps = [("Open", read), ("Who wore what…", confirm)][:: 1 if session.unconfirmed else -1]
        self.next = button(*steps[1], "primary")
        parts = row(Glyph("sessions", 30), gap=GAP)
        parts.addLayout(column(Line(title, "heading"), about, gap=2), 1)
        parts.addLayout(row(button(*steps[0]), self.next))
        super().__init__(parts)


class VestsPage(Page):
    title = "Vests"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._syncer = syncer = Syncer.of(desk)
        self.cards: dict[str, VestCard] = {}
        self.ready: dict[SessionSummary, ReadyCard] = {}
        self.again = button("Sync again", syncer.try_again)
        self.bluetooth = button("Sync over Bluetooth", syncer.scan)
        self.header.add(
            button("Hand-out list…", lambda: ask_for_hand_out(self, desk)), self.again, self.bluetooth
        )
        self.bluetooth.setVisible(desk.finders.bluetooth is not None)
        self.missing = label(role="banner", wrap=True)
        self.missing.hide()
        self._ready_list = column(gap=8)
        self.empty = EmptyState("vests", *WAITING)
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        for place in range(CARDS_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(scrolling(column(self._grid, None)))
        self.body.addLayout(self._ready_list)
        self.body.addWidget(self.missing)
        self.body.addWidget(self._stack, 1)
        syncer.progressed.connect(lambda: self._show() if syncer.watched else None)
        desk.changed.connect(lambda: self.enter() if syncer.watched else None)

    def enter(self) -> None:
        self._syncer.watched = True
        if self._syncer.session_ids:
            self.desk.settled.emit(TOPIC)
        self._show()
        if self.desk.contents.vests:
            self.desk.read(lambda library: library.hand_outs.missing(), self._show_missing, key=self)

    def leave(self) -> None:
        self._syncer.watched = False

    def _show(self) -> None:
        syncer = self._syncer
        self._show_cards()
        self._show_ready()
        results = [one.outcome and one.outcome.result for one in syncer.latest.values()]
        vests = words.count(len(results) - results.count(Result.NOT_A_VEST), "vest")
        synced = f"{results.count(Result.SYNCED)} of {vests} synced"
        self.header.subtitle.setText(
            synced if results else "Listening…" if syncer.busy else "None plugged in"
        )
        waiting = RECORDING if self.desk.demo else WAITING
        self.empty.say(*(("The demo cannot run", syncer.trouble) if syncer.trouble else waiting))
        self._stack.setCurrentIndex(bool(results))
        self.again.setEnabled(not syncer.busy)
        self.bluetooth.setEnabled(not syncer.scanning)

    def _show_cards(self) -> None:
        latest, order = self._syncer.latest, self._in_order()
        for key in self.cards.keys() - latest.keys():
            discard(self.cards.pop(key))
        for key, event in latest.items():
            if key not in self.cards:
                self.cards[key] = VestCard()
            if self.cards[key].shown is not event:
                self.cards[key].show_progress(event)
        if order != self._in_order():
            for place, card in enumerate(self._in_order()):
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(place, CARDS_ACROSS))

    def _in_order(self) -> list[VestCard]:
        return sorted(self.cards.values(), key=lambda card: in_counting_order(card.name.text()))

    def _show_ready(self) -> None:
        found = [one for one in self.desk.contents.sessions if one.id in self._syncer.session_ids]
        sessions = found[:MOST_SESSIONS][::-1]
        if sessions != list(self.ready):
            for card in self.ready.values():
                discard(card)
            self.ready = {session: ReadyCard(self.desk, session) for session in sessions}
            for card in self.ready.values():
                self._ready_list.addWidget(card)
                card.show()
            if sessions and self.isActiveWindow():
                self.ready[max(sessions, key=lambda one: one.unconfirmed > 0)].next.setFocus()

    def _show_missing(self, missing: Sequence[Missing]) -> None:
        if missing:
            self.missing.setText(
                f"Not synced since the last session: {name_missing(missing)}. "
                "Plug them in whenever they turn up: a late vest joins its session by itself."
            )
        self.missing.setVisible(bool(missing))
