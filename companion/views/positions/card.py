"""The one-minute card."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QPaintEvent
from PyQt6.QtWidgets import QGridLayout, QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.painting import hairline, painting
from touchline.companion.views.widgets import button, label, named, row, scrolling
from touchline.companion.words.positions import value_of
from touchline.core.players.positions.attributes import FROM_VEST, LABELS, ONE_MINUTE_CARD, Card

if TYPE_CHECKING:
    from touchline.core.players.positions.squad import Member

INTRO = (
    "Compare with players of the same age and level: 1 is among the weakest, 3 is average, 5 is among the "
    "best. Leave out what you have not seen. The keys 1 to 5 mark a row and move on; 0 clears it."
)
HINTS = {
    "left_foot": "The keys L and R",
    "standing_tackle": "Wins the ball cleanly",
    "vision": "Sees the pass that others miss",
    "crossing": "Finds a team-mate from out wide",
    "heading_accuracy": "Leave out if they do not head",
    "finishing": "Scores from close in",
    "long_passing": "Switches play accurately",
    "interceptions": "Reads play and cuts out passes",
    "positioning": "Gets into scoring places",
    "gk_reflexes": "4 or 5 for a possible keeper",
    "height_cm": "1 is among the shortest",
}
ASKED = (*ONE_MINUTE_CARD[1:], ONE_MINUTE_CARD[0], "height_cm", "left_foot", *FROM_VEST)
STEPS, FEET = {str(step): float(step) for step in range(1, 6)}, {"Left": 1.0, "Right": 0.0}


class Marks(QWidget):
    """One answer of a few, or none. It is one stop for the Tab key."""

    def __init__(self, name: str, options: dict[str, float], value: float | None) -> None:
        super().__init__()
        self.value, self.touched = value, False
        self._options = options
        self.buttons = [
            named(button(text, partial(self._clicked, option), "segment"), f"{name} {text}")
            for text, option in options.items()
        ]
        for one in self.buttons:
            one.setCheckable(True)
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(*self.buttons, gap=4))
        self.setContentsMargins(3, 3, 3, 3)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(name)
        self._show()

    def mark(self, value: float | None) -> None:
        self.value, self.touched = value, True
        self._show()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        typed = {text[0].lower(): option for text, option in self._options.items()}
        moves: dict[int, bool] = {Qt.Key.Key_Down: True, Qt.Key.Key_Up: False}
        if event and (event.text().lower() in typed or event.text() == "0"):
            self.mark(typed.get(event.text().lower()))
            self.focusNextChild()
        elif event and event.key() in moves:
            self.focusNextPrevChild(moves[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.hasFocus():
            with painting(self) as painter:
                painter.setPen(hairline(theme.colours().focus, 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _clicked(self, value: float) -> None:
        self.mark(None if value == self.value else value)

    def _show(self) -> None:
        for one, option in zip(self.buttons, self._options.values(), strict=True):
            one.setChecked(option == self.value)
        self.setAccessibleDescription(
            next((one.text() for one in self.buttons if one.isChecked()), "Not marked")
        )


class CardDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        member: Member,
        waiting: Sequence[Member],
        shown: Callable[[int], object],
    ) -> None:
        """`waiting` are those to offer next, and `shown` is told whose card was saved."""
        super().__init__(parent, member.player.name, INTRO)
        self._owner, self._desk, self._member, self._waiting, self._shown = (
            parent,
            desk,
            member,
            waiting,
            shown,
        )
        self._before = member.card
        self.marks: dict[str, Marks] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(2, 1)
        for line, name in enumerate(ASKED):
            self.marks[name] = self._marks_for(name)
            for place, part in enumerate(
                (label(LABELS[name]), self.marks[name], label(self._hint(name), "caption"))
            ):
                grid.addWidget(part, line, place)
        self.body.addWidget(scrolling(grid))
        others = member.card.known.difference(ASKED)
        self._kept = label(f"Also kept: {words.count(len(others), 'mark')} from a sheet.", "caption")
        self.body.addWidget(self._kept)
        self._kept.setVisible(bool(others))
        if member.card.known:
            self.buttons.insertWidget(0, button("Clear all", self._clear))
        if waiting:
            self.buttons.insertWidget(self.buttons.count() - 1, button("Save and next", self._save_and_next))
        self.fit(660, 680)
        self.marks[ASKED[0]].setFocus()

    def submit(self) -> None:
        self._keep(self._card())

    def _marks_for(self, name: str) -> Marks:
        card = self._member.card
        if name == "left_foot":
            return Marks(LABELS[name], FEET, card.ratings.get(name))
        return Marks(LABELS[name], STEPS, card.steps.get(name))

    def _hint(self, name: str) -> str:
        card, value = self._member.card, self.marks[name].value
        if name in card.known and value not in (*STEPS.values(), *FEET.values()):
            return f"From a sheet: {value_of(card, name)}"
        if name in self._member.measured:
            return f"Optional: the vest says {value_of(Card(steps=self._member.measured), name)}"
        return "Optional: the vest will measure it" if name in FROM_VEST else HINTS.get(name, "")

    def _card(self) -> Card:
        touched = {name: marks.value for name, marks in self.marks.items() if marks.touched}
        steps = {name: value for name, value in touched.items() if value is not None}
        foot = {"left_foot": steps.pop("left_foot")} if "left_foot" in steps else {}
        return Card(foot, steps).over(self._before.without(touched))

    def _clear(self) -> None:
        self._before = Card()
        self._kept.hide()
        for marks in self.marks.values():
            marks.mark(None)

    def _save_and_next(self) -> None:
        following = partial(
            CardDialog, self._owner, self._desk, self._waiting[0], self._waiting[1:], self._shown
        )
        self._keep(self._card(), lambda: following().open())

    def _keep(self, card: Card, then: Callable[[], object] = lambda: None) -> None:
        player_id = self._member.player.id
        self._shown(player_id)
        self.save(self._desk, lambda library: library.skills.save({player_id: card}), lambda _: then())
