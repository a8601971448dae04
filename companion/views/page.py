"""What the sidebar leads to."""

from collections.abc import Callable
from typing import ClassVar

from PyQt6.QtWidgets import QWidget

from touchline.companion.views.desk import Desk
from touchline.companion.views.widgets import GAP, Line, column, label, row, tip


class Header(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.subtitle = Line(title, "title"), Line(role="muted")
        self.simulated = label("Simulated", "badge")
        self.simulated.setToolTip(
            tip("Nobody played this: the players, their runs and the GPS error are made up.")
        )
        self.simulated.hide()
        self._row = row()
        self._row.addLayout(column(row(self.title, self.simulated, None, gap=10), self.subtitle, gap=2), 1)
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

    def follow(self, fill: Callable[[], object]) -> None:
        """At every change of the library or the team, while the page is in view."""
        self.desk.changed.connect(lambda: fill() if self.isVisible() else None)

    def enter(self) -> None:
        """It has come into view."""

    def leave(self) -> None:
        """It has gone out of view."""
