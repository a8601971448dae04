"""The coach says what a player's role was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import Choice, button, captioned, row
from touchline.core.span import Span
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult
    from touchline.core.session.session import Session


class RoleDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, session: Session, result: PlayerResult, role: str
    ) -> None:
        intro = "The formation and the other roles will be fitted to your answer."
        super().__init__(parent, f"Role of {result.name}", intro)
        self._desk, self._result = desk, result
        self.role, self.when = Choice("Role", letters=16), Choice("When", letters=26)
        for code, name in ROLE_NAMES.items():
            self.role.addItem(name.capitalize(), code)
        self.role.setCurrentIndex(self.role.findData(role))
        self._spans: list[Span] = [session.span, *session.periods]
        self.when.addItems(["Whole match", *words.period_names(session)])
        for spell in result.spells if len(result.spells) > 1 else ():
            self._spans.append(spell)
            self.when.addItem(f"{words.times(spell)}, now {ROLE_NAMES[spell.role]}")
        self.body.addLayout(row(captioned(self.role), captioned(self.when)))
        if any(spell.corrected for spell in result.spells):
            self.buttons.insertWidget(0, button("Go back to the estimate", lambda: self._save(None), "quiet"))
        self.role.setFocus()

    def submit(self) -> None:
        self._save(self.role.currentData())

    def _save(self, role: str | None) -> None:
        span = self._spans[self.when.currentIndex()]
        self.save(
            self._desk, lambda library: library.set_role(self._result, span, role), undo="change a role"
        )
