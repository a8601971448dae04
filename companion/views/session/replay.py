"""The session played back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PyQt6.QtCore import QElapsedTimer, Qt, QTimer
from PyQt6.QtGui import QHideEvent, QPainter
from PyQt6.QtWidgets import QPushButton

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.icons import icon
from touchline.companion.views.session.layers import LAYERS, ON_AT_FIRST
from touchline.companion.views.session.moment import Moment, between
from touchline.companion.views.session.opposition import Opposition
from touchline.companion.views.session.pitch_view import Layer, PitchView
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.scrubber import Scrubber
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.widgets import GAP, Card, Choice, button, column, label, row, shortcut

SPEEDS = (1, 2, 4, 8, 16, 32)
TICK_MS = 16
KEYS = "Space plays · ← → 5 s · J L 30 s · + \N{MINUS SIGN} speed"


class Replay(Tab):
    """Frames are a second apart, so a frame is also the unit of time here."""

    title = "Replay"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.moment: Moment | None = None
        self._period: int | None = None
        self.pitch, self.scrubber = PitchView(marker_px=24), Scrubber()
        self.play_button = button("", self.toggle, "primary")
        self.clock, self._where = label(role="figure"), label(role="caption")
        self._where.setMinimumWidth(136)
        self.speed = Choice("Speed", letters=1)
        self.speed.addItems(f"{speed}\N{MULTIPLICATION SIGN}" for speed in SPEEDS)
        self.speed.setCurrentIndex(SPEEDS.index(4))
        self._switches = {name: self._add_layer(name, draw) for name, draw in LAYERS.items()}
        time = column(self.clock, self._where, gap=0)
        controls = row(self.play_button, time, self.scrubber, self.speed, *self._switches.values(), gap=GAP)
        whole = column(gap=GAP)
        whole.addWidget(self.pitch, 1)
        self.opposition = Opposition(self.pitch)
        whole.addWidget(Card(column(self.opposition, controls, gap=4), padding=8))
        self.setLayout(whole)
        self.setFocusProxy(self.scrubber)
        self._elapsed, self._timer = QElapsedTimer(), QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.scrubber.dragged.connect(self.seek)
        self.pitch.picked.connect(self._pick)
        self._bind_keys()
        self.set_playing(False)

    @property
    def frame(self) -> float:
        return self.moment.frame if self.moment else 0

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        analysis, session, frames = scope.analysis, scope.analysis.session, scope.analysis.frames
        stays = (
            self.moment and self.moment.analysis.session.span == session.span and self._period == scope.period
        )
        frame = self.frame if stays else float(np.searchsorted(frames.time_s, scope.span.start_s))
        self.moment = Moment(analysis, 0, frames.names.index(chosen) if chosen in frames.names else None)
        self._period = scope.period
        edges = np.searchsorted(frames.time_s, [(period.start_s, period.end_s) for period in session.periods])
        names = words.period_names(session)
        self.scrubber.parts = [
            (name, first, end) for name, (first, end) in zip(names, edges.tolist(), strict=True)
        ]
        self.scrubber.setMaximum(len(frames.time_s) - 1)
        self.scrubber.update()
        self.pitch.set_pitch(session.pitch, attacking=scope.is_match, legend=KEYS)
        self._switches["Likely ball"].setVisible(scope.is_match and session.pitch.source != "provider")
        self.opposition.fetch(self.desk, session)
        self.seek(frame)

    def seek(self, frame: float) -> None:
        if not self.moment:
            return
        self.moment = replace(self.moment, frame=min(max(frame, 0), self.scrubber.maximum()))
        frames, whole = self.moment.analysis.frames, int(self.frame)
        self.pitch.set_players(frames.names, between(frames, self.frame), self.moment.chosen)
        self.opposition.show_time(frames.time_s[whole] + self.frame - whole)
        self.scrubber.setValue(whole)
        part = next((name for name, first, end in self.scrubber.parts if first <= whole < end), "Rest")
        time = words.clock(frames.time_s[whole])
        self.clock.setText(f"{whole // 60}:{whole % 60:02}")
        self._where.setText(f"{part} · {time}" if self.scrubber.parts else time)

    def toggle(self) -> None:
        if not self.playing and self.frame >= self.scrubber.maximum():
            self.seek(0)
        self.set_playing(not self.playing)

    def set_playing(self, playing: bool) -> None:
        self._elapsed.start()
        if playing:
            self._timer.start(TICK_MS)
        else:
            self._timer.stop()
        action = "Pause" if playing else "Play"
        self.play_button.setIcon(icon(action.lower(), theme.colours().on_accent))
        self.play_button.setAccessibleName(action)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.set_playing(False)

    def _bind_keys(self) -> None:
        shortcut(self.scrubber, "Space", self.toggle)
        shortcut(self, "K", self.toggle)
        for keys, seconds in (
            ("Left", -5),
            ("Right", 5),
            ("J Shift+Left", -30),
            ("L Shift+Right", 30),
            (",", -1),
            (".", 1),
        ):
            shortcut(self, keys, partial(self._skip, seconds))
        for keys, step in (("+ =", 1), ("-", -1)):
            shortcut(self, keys, partial(self._change_speed, step))
        shortcut(self, "PgUp", self._previous_period)
        shortcut(self, "PgDown", self._next_period)

    def _add_layer(self, name: str, draw: Callable[[QPainter, Moment], None]) -> QPushButton:
        layer = Layer(lambda painter: draw(painter, self.moment) if self.moment else None)
        self.pitch.add(layer)
        switch = button(name, lambda: layer.setVisible(switch.isChecked()))
        switch.setCheckable(True)
        switch.setChecked(name in ON_AT_FIRST)
        layer.setVisible(switch.isChecked())
        return switch

    def _tick(self) -> None:
        self._skip(self._elapsed.restart() / 1000 * SPEEDS[self.speed.currentIndex()])
        if self.frame >= self.scrubber.maximum():
            self.set_playing(False)

    def _skip(self, seconds: float) -> None:
        self.seek(self.frame + seconds)

    def _change_speed(self, step: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + step, 0), len(SPEEDS) - 1))

    def _previous_period(self) -> None:
        self.seek(max((first for _, first, _ in self.scrubber.parts if first < self.frame - 2), default=0))

    def _next_period(self) -> None:
        self.seek(
            min((first for _, first, _ in self.scrubber.parts if first > self.frame), default=self.frame)
        )

    def _pick(self, index: int) -> None:
        if self.moment:
            self.moment = replace(self.moment, chosen=index)
            self.picked.emit(self.moment.analysis.frames.names[index])
            self._skip(0)
