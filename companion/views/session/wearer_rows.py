"""The rows of the form for who wore what."""

from PyQt6.QtCore import QDateTime, QSignalBlocker
from PyQt6.QtWidgets import QDoubleSpinBox, QTimeEdit, QWidget

from touchline.companion.views.names import NameField, Names, Squad, Who
from touchline.companion.views.widgets import named, row
from touchline.core.library.statements import MOST_MINUTES
from touchline.core.session.session import Appearance

VEST_PX, WHEN_PX, END_PX = 130, 130, 130
HALF_DAY_S = 12 * 3600


class PlayerRow(QWidget):
    def __init__(self, names: Names, squad: Squad, who: Who, purpose: str, placeholder: str) -> None:
        super().__init__()
        self.player = NameField(names, purpose, placeholder)
        self.offer(squad, who)

    @property
    def who(self) -> Who:
        return self._squad.who(self.player.text())

    def offer(self, squad: Squad, who: Who) -> None:
        self._squad = squad
        with QSignalBlocker(self.player):  # only what the coach does counts as a change
            self.player.setText(squad.text(who))
        self.player.setCursorPosition(0)

    def arrange(self, first: QWidget, second: QWidget, last: QWidget) -> None:
        for part, width_px in ((first, VEST_PX), (second, WHEN_PX), (last, END_PX)):
            part.setFixedWidth(width_px)
        self.setLayout(row(first, second, self.player, last, gap=12))


class TurnRow(PlayerRow):
    """A vest's first wearer."""

    def __init__(self, names: Names, squad: Squad, who: Who, vest: Appearance, start_s: float) -> None:
        super().__init__(names, squad, who, f"Wearer of {vest.track.name}", "Not known")
        self.vest, self._given_s = vest, start_s
        self.is_open = False
        """Nothing is stored or typed for it, so a likely wearer may be offered."""

    @property
    def start_s(self) -> float:
        return self._given_s


class HandoverRow(TurnRow):
    def __init__(self, names: Names, squad: Squad, who: Who, vest: Appearance, start_s: float) -> None:
        super().__init__(names, squad, who, vest, start_s)
        self._given = QDateTime.fromSecsSinceEpoch(int(start_s)).time()
        self.time = named(QTimeEdit(self._given), "From")
        self.time.setDisplayFormat("HH:mm")

    @property
    def start_s(self) -> float:
        """A time that was not touched keeps its seconds. Any other is the nearest, even past midnight."""
        shown = self.time.time()
        moved_s = 60 * (60 * (shown.hour() - self._given.hour()) + shown.minute() - self._given.minute())
        moved_s = (moved_s + HALF_DAY_S) % (2 * HALF_DAY_S) - HALF_DAY_S
        return self._given_s // 60 * 60 + moved_s if moved_s else self._given_s


class MinutesRow(PlayerRow):
    def __init__(self, names: Names, squad: Squad, who: Who, minutes: float) -> None:
        super().__init__(names, squad, who, "Player without a vest", "Name")
        self.minutes = named(QDoubleSpinBox(), "Minutes")
        self.minutes.setDecimals(0)
        self.minutes.setRange(0, MOST_MINUTES)
        self.minutes.setSuffix(" min")
        self.minutes.setValue(minutes)
