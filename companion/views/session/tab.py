"""One way of looking at a session."""

from typing import ClassVar

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from touchline.companion.views.desk import Desk
from touchline.companion.views.session.scope import Scope


class Tab(QWidget):
    title: ClassVar[str]
    for_matches: ClassVar[bool] = False
    """Whether it is hidden in training."""
    by_period: ClassVar[bool] = True
    """Whether it can show one period or drill."""
    wearers_wanted = pyqtSignal()
    picked = pyqtSignal(str)
    """The coach chose the player of this name, and the other tabs should follow."""
    replay_wanted = pyqtSignal(int)
    """The coach wants to watch from this frame."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        """Called as the tab comes into view, and whenever the results or the period change while it is."""
        raise NotImplementedError
