"""The rows of the form for who wore what."""

from PyQt6.QtCore import QSignalBlocker
from PyQt6.QtWidgets import QDoubleSpinBox, QWidget

from touchline.companion.views.clock_field import ClockField
from touchline.companion.views.wearers.names import NameField, Names, Squad
from touchline.companion.views.widgets import named, row
from touchline.core.library.said.answers import Who
from touchline.core.library.said.statements import MOST_MINUTES
from touchline.core.session.session import Appearance

VEST_PX, WHEN_PX, END_PX = 130, 130, 130


class PlayerRow(QWidget):
    def __init__(self, names: Names, squad: Squad, who: Who, purpose: str, placeholder: str) -> None:
        super().__init__()
        self.player = NameField(names, purpose, placeholder)
        self.offer(squad, who)
        self.player.editingFinished.connect(self._spell_out)

    @property
    def who(self) -> Who:
        return self._squad.who(self.player.text())

    def offer(self, squad: Squad, who: Who) -> None:
        self._squad = squad
        with QSignalBlocker(self.player):  # only what the coach does counts as a change
            self.player.setText(squad.text(who))
        self.player.setCursorPosition(0)

    def _spell_out(self) -> None:
        if self.player.text() != self._squad.text(self.who):
            self.offer(self._squad, self.who)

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
        self.time = ClockField("From", seconds=False)
        self.time.show_time(start_s)

    @property
    def start_s(self) -> float:
        return self.time.time_s


class MinutesRow(PlayerRow):
    def __init__(self, names: Names, squad: Squad, who: Who, minutes: float) -> None:
        super().__init__(names, squad, who, "Player without a vest", "Name")
        self.minutes = named(QDoubleSpinBox(), "Minutes")
        self.minutes.setDecimals(0)
        self.minutes.setRange(0, MOST_MINUTES)
        self.minutes.setSuffix(" min")
        self.minutes.setSpecialValueText("Did not play")
        self.minutes.setToolTip("0 for someone who came and did not get on")
        self.minutes.setValue(minutes)
