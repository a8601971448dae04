"""A role from a picture of a heat map."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtGui import QDragEnterEvent, QDropEvent
from PyQt6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from touchline.companion import words
from touchline.companion.views.cards import Card, EmptyState
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk
from touchline.companion.views.dropping import accept_copy, dropped_paths
from touchline.companion.views.page import Page
from touchline.companion.views.pitch.view import PitchView
from touchline.companion.views.tactics.canvas import Canvas
from touchline.companion.views.widgets import GAP, Choice, button, column, label, panel, row, set_role
from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.tactics.formations import FULL_PITCH_M
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.tactics.picture import HotZones, Picture, Placed

ATTACKS = {
    "Choose…": 0j,
    "To the right →": 1 + 0j,
    "To the left ←": -1 + 0j,
    "Upwards ↑": -1j,
    "Downwards ↓": 1j,
}
TEAM_SIZES = (11, 9, 8, 7, 5)
INTRO = "Drop a screenshot of one player's heat map from any app. It stays on this computer, and is not kept."
LEAST_CHANCE_SHOWN = 0.05


class PicturePage(Page):
    title = "Heat map"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picture: Picture | None = None
        self.setAcceptDrops(True)
        self.header.subtitle.setText("A player's role from a picture")
        self._another = button("Open another…", self._choose)
        self._another.hide()
        self.header.add(self._another)
        self.canvas, self.pitch = Canvas(), PitchView(marker_px=16)
        self.pitch.set_pitch(Pitch(Place(0, 0), 90, *FULL_PITCH_M, "corners"), attacking=True)
        self.attack, self.team_size = Choice("Direction of attack", letters=9), Choice("Team size", letters=5)
        self.attack.addItems(ATTACKS)
        self.team_size.addItems(f"{size} a side" for size in TEAM_SIZES)
        self.role, self.advice = label(role="figure"), label(role="muted", wrap=True)
        halves = row(gap=GAP)
        halves.addWidget(self.canvas, 1)
        halves.addWidget(self._steps())
        self._stack = QStackedWidget()
        self._stack.addWidget(
            EmptyState(
                "heat", "Drop a heat map here", INTRO, button("Open a picture…", self._choose, "primary")
            )
        )
        self._stack.addWidget(panel(halves))
        self.body.addWidget(self._stack)
        for signal in (self.canvas.marked, self.attack.activated, self.team_size.activated):
            signal.connect(self._estimate)

    def load(self, path: Path) -> None:
        def read(library: object) -> Picture:
            from touchline.core.tactics.picture import read_picture

            return read_picture(path)

        self.desk.read(read, self._show, key=self)

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event and dropped_paths(event):
            accept_copy(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event:
            accept_copy(event)
            self.load(dropped_paths(event)[0])

    def _steps(self) -> QWidget:
        corners = column(
            label("1. Click the pitch's four corners", "heading"),
            label("In any order. Drag one to move it.", "caption"),
            row(
                button("It fills the picture", self.canvas.mark_whole_picture),
                button("Clear", self.canvas.clear),
                None,
            ),
        )
        direction = column(
            label("2. Which way is the attack?", "heading"),
            label("Use a map of one half of the match.", "caption", wrap=True),
            row(self.attack, self.team_size),
        )
        side = column(
            Card(column(corners, direction, gap=18)), Card(column(self.role, self.advice, gap=4)), gap=GAP
        )
        side.addWidget(self.pitch)
        side.addStretch(1)
        self.pitch.setFixedHeight(220)
        made = panel(side)
        made.setFixedWidth(320)
        return made

    def _choose(self) -> None:
        choose_files(
            self, "Open a heat map", lambda paths: self.load(paths[0]), QFileDialog.FileMode.ExistingFile
        )

    def _show(self, picture: Picture) -> None:
        self._picture, self.canvas.zones = picture, None
        self.header.subtitle.setText(Path(picture.name).name)
        self.attack.setCurrentIndex(0)
        self.canvas.show_picture(picture)
        self._stack.setCurrentIndex(1)
        self._another.show()

    def _estimate(self) -> None:
        picture, attack = self._picture, ATTACKS[self.attack.currentText()]
        corners = np.array(self.canvas.corners) if len(self.canvas.corners) == 4 else None
        team_size = TEAM_SIZES[self.team_size.currentIndex()]

        def estimate(library: object) -> tuple[HotZones, Placed | None]:
            from touchline.core.tactics.picture import find_hot_zones, place_on_pitch

            assert picture
            zones = find_hot_zones(picture, corners=corners)
            if corners is None or not attack:
                return zones, None
            return zones, place_on_pitch(zones.centroid, corners, attack, team_size)

        self.desk.read(estimate, lambda found: self._answer(*found), failed=self._refuse, key=self.canvas)

    def _answer(self, zones: HotZones | None, placed: Placed | None) -> None:
        self.canvas.zones = zones
        self.canvas.update()
        set_role(self.advice, "muted")
        if placed is None:
            left = 4 - len(self.canvas.corners)
            self.role.setText("No role yet")
            self.advice.setText(
                f"Mark {words.count(left, 'more corner')}." if left else "Choose the direction of attack."
            )
            self.pitch.set_players((), np.empty((0, 2)), None)
            return
        likely = [
            f"{ROLE_NAMES[role]} {words.chance(chance)}"
            for role, chance in placed.roles[:3]
            if chance >= LEAST_CHANCE_SHOWN
        ]
        self.role.setText(words.role(placed.roles[0][0]))
        self.advice.setText(f"An estimate from the hot zones alone: {', '.join(likely)}.")
        self.pitch.set_players(["+"], np.array([[placed.position_m.real, placed.position_m.imag]]), 0)

    def _refuse(self, message: str) -> None:
        self._answer(None, None)
        self.advice.setText(message)
        set_role(self.advice, "bad")
