"""One way of looking at a session."""

from typing import ClassVar

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from touchline.companion.views.session.scope import Scope


class Tab(QWidget):
    title: ClassVar[str]
    picked = pyqtSignal(str)
    """The coach chose the player of this name, and the other tabs should follow."""

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        """Called as the tab comes into view, and whenever the results or the period change while it is."""
        raise NotImplementedError
