"""The tagging pad: a player and an event, in either order, by key or by finger."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QGridLayout, QWidget

from touchline.companion.views.cards import EmptyState
from touchline.companion.views.pitchside.keys import EVENT_KEYS, KeyButton, key_of, player_keys
from touchline.companion.views.pitchside.tagger import Tagger
from touchline.companion.views.places import SQUAD
from touchline.companion.views.widgets import Line, button, column, discard, label, panel, row, scrolling
from touchline.core.players.tags import PLAYER_EVENTS, TEAM_EVENTS, Event, Tag

if TYPE_CHECKING:
    from touchline.core.session.wearers import Player

PATIENCE_S = 10
"""A tag has the time of its first press, unless the second came so much later that the first was a slip."""
PROMPT = "Tap a player, then what happened"


class Who(NamedTuple):
    name: str
    player: Player | None
    vest: str | None = None


class Pad(QWidget):
    """While it is in view, it hears its keys anywhere inside `host`."""

    def __init__(self, host: QWidget, tagger: Tagger, now_s: Callable[[], float], *, live: bool) -> None:
        super().__init__()
        self._tagger, self._now_s, self._live = tagger, now_s, live
        self._team_id: int | None = None
        self._people: list[Who] = []
        self._first: Who | Event | None = None
        self._first_s = 0.0
        self.buttons: dict[Who | Event, KeyButton] = {}
        self.status = Line(PROMPT, "lead" if live else "body")
        self.undo = button("Undo", self._undo)
        self.undo.setToolTip("Backspace or Ctrl+Z")
        self._players, events, team = (self._grid() for _ in range(3))
        self._fill(events, PLAYER_EVENTS, 2 if live else 3)
        self._fill(team, TEAM_EVENTS, 4 if live else 2)
        squad = button("Go to the squad", lambda: SQUAD.visit(tagger.desk))
        self._nobody = EmptyState(
            "squad", "No players yet", "Goals and chances need none. The rest need names.", squad
        )
        self._nobody.hide()
        players = scrolling(column(self._nobody, self._players))
        self.foot = row(self.status, None, self.undo)
        if live:
            middle = row(gap=18)
            middle.addLayout(column(label("Who", "caption"), players, gap=6), 3)
            middle.addLayout(column(label("What", "caption"), panel(events), gap=6), 2)
            whole = column(gap=14)
            whole.addLayout(team, 1)
            whole.addLayout(middle, 7)
        else:
            whole = column(team, gap=10)
            whole.addWidget(players, 1)
            whole.addLayout(events)
        whole.addLayout(self.foot)
        self.setLayout(whole)
        host.installEventFilter(self)
        tagger.said.connect(self._report)
        tagger.changed.connect(lambda: self.undo.setEnabled(tagger.can_undo))
        self.undo.setEnabled(False)

    def set_people(self, people: Sequence[Who], team_id: int | None) -> None:
        self._team_id = team_id
        if list(people) != self._people:
            for who in self._people:
                self._players.removeWidget(self.buttons[who])
                discard(self.buttons.pop(who))
            self._people = list(people)
            self._fill(self._players, people, 3 if len(people) <= (18 if self._live else 12) else 4)
            self._hold(None)
        self._nobody.setVisible(self._live and not people)
        for event in PLAYER_EVENTS:
            self.buttons[event].setEnabled(bool(people))

    def press(self, pressed: Who | Event) -> None:
        first, now_s = self._first, self._now_s()
        if isinstance(pressed, Event) and pressed in TEAM_EVENTS:
            self._hold(None)
            self._tagger.add(Tag(now_s, pressed.key, team_id=self._team_id), "", live=self._live)
            return
        who = next((one for one in (first, pressed) if isinstance(one, Who)), None)
        event = next((one for one in (first, pressed) if isinstance(one, Event)), None)
        if who and event:
            time_s = self._first_s if abs(now_s - self._first_s) <= PATIENCE_S else now_s
            self._hold(None)
            tag = Tag(time_s, event.key, who.player, who.vest, who.player.team_id if who.player else None)
            self._tagger.add(tag, who.name, live=self._live)
        else:
            self._first_s = now_s
            self._hold(None if pressed == first else pressed)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """Taking the override as well keeps Ctrl+Z and Esc from the window's own shortcuts."""
        if not isinstance(event, QKeyEvent) or not self.isVisible() or not (action := self._action(event)):
            return False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            action()
        event.accept()
        return True

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.matches(QKeySequence.StandardKey.Undo) or event.key() == Qt.Key.Key_Backspace:
            return self._undo
        if event.key() == Qt.Key.Key_Escape and self._first:
            return self._undo
        key = key_of(event)
        return next((one.click for one in self.buttons.values() if key and one.key == key), None)

    def _undo(self) -> None:
        if self._first:
            self._hold(None)
        else:
            self._tagger.undo()

    def _hold(self, first: Who | Event | None) -> None:
        self._first = first
        for meaning, one in self.buttons.items():
            one.setChecked(meaning == first)
        question = "what happened?" if isinstance(first, Who) else "who?"
        self.status.setText(f"{first.name}: {question}" if first else PROMPT)

    def _report(self, text: str) -> None:
        if not self._first:
            self.status.setText(text)

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8 if self._live else 4)
        return grid

    def _fill(self, grid: QGridLayout, meanings: Sequence[Who | Event], across: int) -> None:
        letters = iter(player_keys([one.name for one in meanings if isinstance(one, Who)]))
        for place, one in enumerate(meanings):
            key, hint = (
                (EVENT_KEYS[one.key], one.hint) if isinstance(one, Event) else (next(letters), one.name)
            )
            self.buttons[one] = KeyButton(one.name, key, hint, partial(self.press, one))
            grid.addWidget(self.buttons[one], *divmod(place, across))
