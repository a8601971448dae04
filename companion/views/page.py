"""What the sidebar leads to."""

from typing import ClassVar

from PyQt6.QtWidgets import QWidget

from touchline.companion.views.desk import Desk
from touchline.companion.views.widgets import GAP, Line, column, row


class Header(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.subtitle = Line(title, "title"), Line(role="muted")
        self.title_row = row(self.title, None, gap=10)
        self._row = row()
        self._row.addLayout(column(self.title_row, self.subtitle, gap=2), 1)
        self.setLayout(self._row)

    def add(self, *actions: QWidget) -> None:
        for action in actions:
            self._row.addWidget(action)


class Page(QWidget):
    title: ClassVar[str]
    under: ClassVar["type[Page] | None"] = None
    """A page that is reached from another has no entry of its own in the sidebar."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.header = Header(self.title)
        self.body = column(gap=GAP)
        whole = column(self.header, gap=GAP)
        whole.addLayout(self.body, 1)
        whole.setContentsMargins(22, 16, 22, 18)
        self.setLayout(whole)

    def enter(self) -> None:
        """It has come into view."""

    def leave(self) -> None:
        """It has gone out of view."""
