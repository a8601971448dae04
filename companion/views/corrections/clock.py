"""A field for a time within a session."""

from PyQt6.QtCore import QDateTime
from PyQt6.QtWidgets import QTimeEdit

from touchline.core.clock import DAY_S


class ClockField(QTimeEdit):
    """Shows local time. What is typed means the nearest such time, even past midnight."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDisplayFormat("HH:mm:ss")
        self.setKeyboardTracking(False)
        self._given_s, self._given = 0.0, self.time()

    @property
    def time_s(self) -> float:
        return self._given_s + (self._given.secsTo(self.time()) + DAY_S / 2) % DAY_S - DAY_S / 2

    def show_time(self, time_s: float) -> None:
        self._given_s, self._given = time_s, QDateTime.fromSecsSinceEpoch(int(time_s)).time()
        self.setTime(self._given)
