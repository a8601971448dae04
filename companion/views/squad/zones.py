"""Choosing a team's speed zones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QDoubleSpinBox, QRadioButton, QWidget

from touchline.companion import words
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import column, label, named, row
from touchline.core.load.zones import FASTEST_BOUNDARY_MS, PRESETS, Zones, parse_zones

if TYPE_CHECKING:
    from touchline.core.library.club import Team

INTRO = (
    "Fast running is above the last boundary but one, and sprinting above the last. "
    "The team's past sessions follow, so that its weeks stay comparable."
)
FEWEST_BOXES = 5


def describe(zones: Zones) -> str:
    if zones.relative:
        return f"{', '.join(f'{share:.0%}' for share in zones.boundaries)} of each player's own top speed"
    speeds = ", ".join(words.speed_figure(speed_ms).removesuffix(".0") for speed_ms in zones.boundaries)
    return f"{speeds} {words.speed_unit()}"


class ZonesDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, team: Team) -> None:
        super().__init__(parent, "Speed zones", INTRO)
        self._desk, self._team = desk, team
        self.presets = {name: QRadioButton(name.capitalize()) for name in PRESETS}
        self.own = QRadioButton(f"Own boundaries, {words.speed_unit()}")
        for name, option in self.presets.items():
            option.setFixedWidth(120)
            self.body.addLayout(row(option, label(describe(PRESETS[name]), "muted"), None))
        given_ms = () if team.zones.relative else team.zones.boundaries
        self.boxes = [self._box(number) for number in range(max(FEWEST_BOXES, len(given_ms)))]
        for box, speed_ms in zip(self.boxes, given_ms, strict=False):
            box.setValue(words.in_speed_unit(speed_ms) or 0)
        boxes = row(*self.boxes)
        boxes.setContentsMargins(25, 0, 0, 0)
        self.body.addLayout(column(self.own, boxes))
        current = self.presets.get(team.zones.name, self.own)
        current.setChecked(True)
        current.setFocus()

    def submit(self) -> None:
        speeds = sorted({box.value() for box in self.boxes} - {0})
        preset = next((name for name, option in self.presets.items() if option.isChecked()), None)
        if text := preset or ",".join(str(words.from_speed_unit(speed)) for speed in speeds):
            self.save(self._desk, lambda library: library.club.set_zones(self._team, parse_zones(text)))
        else:
            self.complain("Give at least one speed, or choose a preset.")

    def _box(self, number: int) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(), f"Boundary {number + 1}")
        box.setDecimals(1)
        box.setRange(0, int(words.in_speed_unit(FASTEST_BOUNDARY_MS) or 0))
        box.setSpecialValueText(words.UNKNOWN)
        box.setEnabled(False)
        self.own.toggled.connect(box.setEnabled)
        return box
