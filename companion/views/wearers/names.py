"""Picking a player by name, or typing a new one."""

from collections import Counter
from collections.abc import Iterable

from PyQt6.QtCore import QStringListModel, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from touchline.companion.views.desk import Contents
from touchline.companion.views.icons import icon
from touchline.core.library.said.answers import Who, name_of
from touchline.core.session.wearers import Player


class Squad:
    """The names on offer: the team's own players, then guests from other teams."""

    def __init__(self, contents: Contents, team_id: int | None) -> None:
        teams = {team.id: team.name for team in contents.teams}
        own = {one.name: one for one in contents.players if one.team_id == team_id}
        guests = {
            f"{one.name} ({teams[one.team_id]})": one for one in contents.players if one.team_id != team_id
        }
        self._players = own | guests
        self._texts = {player: name for name, player in self._players.items()}
        present = [name for name, one in self._players.items() if contents.standings.get(one.id) != "left"]
        self.own = [name for name in present if name in own]
        self.offered = present
        first_names = {name: name.split()[0].casefold() for name in self.own}
        uses = Counter(first_names.values())
        self._folded = {first: own[name] for name, first in first_names.items() if uses[first] == 1}
        self._folded |= {name.casefold(): player for name, player in self._players.items()}

    def who(self, text: str) -> Who:
        """A first name is enough where only one of the team has it."""
        text = " ".join(text.split())
        return self._players.get(text) or self._folded.get(text.casefold(), text or None)

    def text(self, who: Who) -> str:
        return self._texts.get(who, who.name) if isinstance(who, Player) else name_of(who)


class Names(QCompleter):
    """One list for all the fields of a form, which is what makes a long form quick to build."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__()
        self._names = QStringListModel(names, self)
        self.setModel(self._names)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setMaxVisibleItems(14)
        self.arrow = icon("down")
        if popup := self.popup():
            popup.setObjectName("names")
            popup.setItemDelegate(QStyledItemDelegate(popup))  # the usual one ignores the style sheet

    def offer(self, names: Iterable[str]) -> None:
        self._names.setStringList(names)


class NameField(QLineEdit):
    """Takes a new name as well as those that it lists. It never turns a new Ana into the known Anabel."""

    settled = pyqtSignal()
    """A name has been picked, or typed to the end."""

    def __init__(self, names: Names, purpose: str, placeholder: str) -> None:
        super().__init__()
        self._names = names
        self.setAccessibleName(purpose)
        self.setPlaceholderText(placeholder)
        self.setCompleter(names)
        self.editingFinished.connect(self.settled)
        names.activated.connect(self._picked)
        if arrow := self.addAction(names.arrow, QLineEdit.ActionPosition.TrailingPosition):
            arrow.triggered.connect(self.list_all)

    def list_all(self) -> None:
        self.setFocus()
        self._names.setCompletionPrefix("")
        self._names.complete()

    def _picked(self, name: str) -> None:
        if self._names.widget() is self:
            self.setText(name)
            self.settled.emit()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() == Qt.Key.Key_Down:
            self.list_all()
        else:
            super().keyPressEvent(event)
