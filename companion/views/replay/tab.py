"""The session played back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PyQt6.QtCore import QElapsedTimer, Qt, QTimer
from PyQt6.QtGui import QHideEvent, QPainter
from PyQt6.QtWidgets import QPushButton

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.icons import icon
from touchline.companion.views.pitch.markers import tag
from touchline.companion.views.pitch.view import Layer, PitchView
from touchline.companion.views.replay.layers import ABOUT, LAYERS, MARKER_PX, ON_AT_FIRST, tags
from touchline.companion.views.replay.marks import marks_of
from touchline.companion.views.replay.moment import Moment
from touchline.companion.views.replay.opposition import Opposition
from touchline.companion.views.replay.pad import ReplayPad
from touchline.companion.views.replay.readout import Readout
from touchline.companion.views.replay.scrubber import Scrubber
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.value.estimates import Estimates
from touchline.companion.views.widgets import GAP, Choice, button, column, label, row, shortcut, tip

SPEEDS = (1, 2, 4, 8, 16, 32)
TICK_MS = 16
KEYS = "Space plays · ← → skip 5 s · J and L skip 30 s · ↑ ↓ go to a mark"
LEAD_IN_S = 4
"""A mark is played from this long before it."""


class Replay(Tab):
    """Frames are a second apart, so a frame is also the unit of time here."""

    title = "Replay"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.moment: Moment | None = None
        self._period: int | None = None
        self.pitch, self.scrubber = PitchView(MARKER_PX), Scrubber()
        self.play_button = button("", self.toggle, "primary")
        self.clock, self._where = label(role="figure"), label(role="caption")
        self._where.setMinimumWidth(136)
        self.speed = Choice("Speed", letters=1)
        self.speed.addItems(f"{speed}\N{MULTIPLICATION SIGN}" for speed in SPEEDS)
        self.speed.setCurrentIndex(SPEEDS.index(4))
        self._switches = {name: self._add_layer(name, draw) for name, draw in LAYERS.items()}
        self.pitch.add(self._layer(tags))
        self.tagging = ReplayPad(self, desk, lambda: self.moment.time_s if self.moment else 0)
        self.tagging.hide()
        self.tagging.placed_changed.connect(self._mark)
        self.tag_switch = button("Tag", self._arrange)
        self.tag_switch.setCheckable(True)
        self.tag_switch.setToolTip("Tag what happens as you watch (Ctrl+T)")
        time = row(self.play_button, self.clock, self._where, gap=GAP)
        controls = row(time, None, *self._switches.values(), None, self.speed, self.tag_switch, gap=6)
        self.opposition, self.readout = Opposition(self.pitch), Readout()
        whole = column(gap=8)
        whole.addLayout(row(self.pitch, self.readout, self.tagging, gap=GAP), 1)
        whole.addWidget(Card(column(self.opposition, self.scrubber, controls, gap=2), padding=6))
        self.setLayout(whole)
        self.setFocusProxy(self.scrubber)
        self._elapsed, self._timer = QElapsedTimer(), QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.scrubber.dragged.connect(self.seek)
        self.scrubber.mark_chosen.connect(lambda mark: self.seek(mark.frame - LEAD_IN_S))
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
        self._switches["Goal threat"].setVisible(scope.is_match)
        self._switches["Names"].setVisible(not all(tag(name).isdigit() for name in frames.names))
        self._arrange()
        self.opposition.fetch(self.desk, session)
        self.tagging.show_analysis(analysis)
        self.desk.read(lambda library: Estimates.of(analysis), lambda _: self._mark(), key=self)
        self.seek(frame)

    def seek(self, frame: float) -> None:
        if not self.moment:
            return
        self.moment = replace(self.moment, frame=min(max(frame, 0), self.scrubber.maximum()))
        frames, whole = self.moment.analysis.frames, int(self.frame)
        self.pitch.set_players(frames.names, self.moment.xy_m, self.moment.chosen)
        self.opposition.show_time(self.moment.time_s)
        self.readout.show_moment(self.moment)
        self.scrubber.setValue(whole)
        part = next((name for name, first, end in self.scrubber.parts if first <= whole < end), "Rest")
        time = words.clock(frames.time_s[whole])
        self.clock.setText(words.played(whole))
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

    def _arrange(self) -> None:
        """The pad takes the readout's place."""
        tagging = self.tag_switch.isChecked()
        self.readout.setVisible(bool(self.moment and self.moment.analysis.shape) and not tagging)
        self.tagging.setVisible(tagging)

    def _bind_keys(self) -> None:
        shortcut(self.scrubber, "Space", self.toggle)
        shortcut(self.scrubber, "Up", partial(self._to_mark, -1))
        shortcut(self.scrubber, "Down", partial(self._to_mark, 1))
        shortcut(self, "Ctrl+T", self.tag_switch.click)
        shortcut(self, "Del", self.tagging.remove_nearest)
        for number, (name, switch) in enumerate(self._switches.items(), 1):
            switch.setShortcut(f"Alt+{number}")
            switch.setToolTip(tip(f"{ABOUT[name]} (Alt+{number})"))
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

    def _mark(self) -> None:
        if self.moment:
            analysis = self.moment.analysis
            estimates = Estimates.ready(analysis)
            self.moment = replace(self.moment, tags=self.tagging.placed)
            self.scrubber.set_marks(
                marks_of(analysis, self.tagging.placed, estimates.story if estimates else None)
            )
            self.pitch.viewport().update()

    def _to_mark(self, way: int) -> None:
        """While it plays, going back passes over the mark that was just reached."""
        here = self.frame - 2 * (self.playing and way < 0)
        starts = (max(mark.frame - LEAD_IN_S, 0) for mark in self.scrubber.marks if mark.kind != "touch")
        ahead = (start for start in starts if way * (start - here) > 0)
        self.seek(min(ahead, key=lambda start: way * start, default=self.frame))

    def _layer(self, draw: Callable[[QPainter, Moment], None]) -> Layer:
        return Layer(lambda painter: draw(painter, self.moment) if self.moment else None)

    def _add_layer(self, name: str, draw: Callable[[QPainter, Moment], None]) -> QPushButton:
        layer = self._layer(draw)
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
