"""The other team in the replay: its players, the ball, pressing, and the value of the moment."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QPainter, QTransform
from PyQt6.QtWidgets import QSizePolicy, QWidget

from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import paint_disc, tinted
from touchline.companion.views.pitch.view import PLAYERS_Z, Layer, PitchView
from touchline.companion.views.replay.moment import between
from touchline.companion.views.widgets import GAP, button, label, row, tip
from touchline.core.arrays import Floats
from touchline.core.frames import Frames
from touchline.core.tracks.track import LONGEST_STEP_S

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.session.session import Session
    from touchline.core.value.contest import Contest

OPPONENT_PX, BALL_PX, HALO_PX = 9, 5, 18


class Opposition(QWidget):
    """A line of the replay's controls, and its layers. Hidden unless the other team was tracked."""

    def __init__(self, pitch: PitchView) -> None:
        super().__init__()
        self.contest: Contest | None = None
        self._pitch, self._time_s = pitch, 0.0
        self._session: Session | None = None
        self._everyone: Frames | None = None
        self._xy_m: Floats = np.empty((0, 2))
        self._second: int | None = None
        self.readout = label()
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.switch = button("Pressing", pitch.viewport().update)
        self.switch.setCheckable(True)
        self.switch.setChecked(True)
        self.switch.setToolTip(
            tip("A halo grows with the chance that an opponent reaches the player within 1.5 s.")
        )
        line = row(self.readout, self.switch, gap=GAP)
        line.setStretch(0, 1)
        self.setLayout(line)
        pitch.add(Layer(self._paint_opponents))
        pitch.add(Layer(self._paint_ball, PLAYERS_Z + 1))
        self.hide()

    def fetch(self, desk: Desk, session: Session) -> None:
        if session is not self._session:
            self._session = session
            self._take(None)
            desk.read(lambda library: _contest(library, session), self._take, key=self)

    def show_time(self, time_s: float) -> None:
        self._time_s, self._second = time_s, None
        if not (self.contest and self._everyone):
            return
        times_s = self._everyone.time_s
        before = max(int(np.searchsorted(times_s, time_s, side="right")) - 1, 0)
        if abs(time_s - times_s[before]) < LONGEST_STEP_S:
            frame = before + np.interp(time_s, times_s[before : before + 2], [0, 1][: len(times_s) - before])
            self._xy_m = between(self._everyone, float(frame))
            self._second = int(np.searchsorted(self.contest.rows, frame, side="right")) - 1
        self.readout.setText(_describe(self.contest, self._second))

    def _take(self, contest: Contest | None) -> None:
        self.contest, self._everyone = contest, _in_one_array(contest.frames) if contest else None
        self.setVisible(contest is not None)
        self.show_time(self._time_s)
        self._pitch.viewport().update()

    def _places(self, painter: QPainter) -> dict[int, QPointF]:
        """In pixels, by column, which the painter then works in."""
        if self._second is None:
            return {}
        to_pixels = painter.worldTransform()
        painter.setWorldTransform(QTransform())
        seen = np.flatnonzero(~np.isnan(self._xy_m[:, 0])).tolist()
        return {column: to_pixels.map(QPointF(*self._xy_m[column])) for column in seen}

    def _paint_opponents(self, painter: QPainter) -> None:
        contest, colours, places = self.contest, theme.colours(), self._places(painter)
        if contest is None or self._second is None:
            return
        ours = len(contest.frames.names)
        pressure = np.nan_to_num(
            np.r_[contest.pressure[self._second], contest.opponents_pressure[self._second]]
        )
        places.pop(len(pressure), None)  # the ball
        painter.setPen(Qt.PenStyle.NoPen)
        if self.switch.isChecked() and (holder := contest.possession[self._second]) != 0:
            for column, place in places.items():
                # The team that has the ball is the one being pressed. Without a ball, we are.
                if (column >= ours) == (holder == -1):
                    painter.setBrush(tinted(colours.marker if column >= ours else colours.opponent, 0.35))
                    reach_px = OPPONENT_PX + HALO_PX * pressure[column]
                    painter.drawEllipse(place, reach_px, reach_px)
        for column, place in places.items():
            if column >= ours:
                paint_disc(painter, place, OPPONENT_PX, colours.opponent)

    def _paint_ball(self, painter: QPainter) -> None:
        if (place := self._places(painter).get(len(self._xy_m) - 1)) is not None:
            paint_disc(painter, place, BALL_PX, theme.colours().ball)


def _describe(contest: Contest, second: int | None) -> str:
    if contest.frames.ball_xy_m is None:
        return "The other squad is in orange. Vests do not see the ball, so only pressing is shown."
    if second is None or np.isnan(holder := contest.possession[second]):
        return "The ball is not tracked here."
    if holder == 0:
        return "The ball is out of play."
    parts = ["Our ball" if holder > 0 else "Their ball"]
    if not np.isnan(goal := contest.goal[second]):
        shot = contest.shot[second]
        parts.append(f"Estimated chance within 10 s: goal {goal:.1%}, shot {min(shot, 0.99):.0%}")
    if not np.isnan(pressure := contest.carrier_pressure[second]):
        parts.append(f"Pressure on the ball {pressure:.0%}")
    return " · ".join(parts)


def _contest(library: Library, session: Session) -> Contest | None:
    frames = library.with_opponents(session)
    if frames is None:
        return None
    from touchline.core.value.contest import contest_of

    return contest_of(frames)


def _in_one_array(frames: Frames) -> Frames:
    """Our players, then theirs, then the ball."""
    assert frames.opponents_xy_m is not None
    ball_m = np.full((len(frames.time_s), 2), np.nan) if frames.ball_xy_m is None else frames.ball_xy_m
    return replace(frames, xy_m=np.hstack([frames.xy_m, frames.opponents_xy_m, ball_m[:, None]]))
