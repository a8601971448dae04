"""A field for a time within a session."""

from PyQt6.QtCore import QDateTime
from PyQt6.QtWidgets import QTimeEdit

from touchline.core.clock import DAY_S


class ClockField(QTimeEdit):
    """Shows local time. What is typed means the nearest such time, even past midnight."""

    def __init__(self, name: str, *, seconds: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDisplayFormat("HH:mm:ss" if seconds else "HH:mm")
        self.setKeyboardTracking(not seconds)
        self._given_s, self._given, self._step_s = 0.0, self.time(), 1 if seconds else 60

    @property
    def time_s(self) -> float:
        """A time that was not touched keeps what the field does not show."""
        shown_s, given_s = (
            one.msecsSinceStartOfDay() // 1000 // self._step_s * self._step_s
            for one in (self.time(), self._given)
        )
        moved_s = (shown_s - given_s + DAY_S / 2) % DAY_S - DAY_S / 2
        return self._given_s // self._step_s * self._step_s + moved_s if moved_s else self._given_s

    def show_time(self, time_s: float) -> None:
        self._given_s, self._given = time_s, QDateTime.fromSecsSinceEpoch(int(time_s)).time()
        self.setTime(self._given)
