"""Putting right what was detected."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QStackedWidget

from touchline.companion import words
from touchline.companion.views.cards import Card, Stage
from touchline.companion.views.corrections.corners import UNDO, CornersDialog
from touchline.companion.views.corrections.dialogs import MergeDialog, SplitDialog
from touchline.companion.views.corrections.ground import Ground
from touchline.companion.views.corrections.inspector import WIDTH_PX, Inspector
from touchline.companion.views.corrections.lanes import Lane, lanes_of
from touchline.companion.views.corrections.role import RoleDialog
from touchline.companion.views.corrections.timeline import Timeline
from touchline.companion.views.desk import Desk
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.widgets import GAP, Segments, button, column, label, panel, row, scrolling
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Kind, Period, Session

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.library.said.corrections import Surroundings

KINDS: tuple[Kind, ...] = "match", "training"
TIMELINE_HELP = (
    "Drag a bar or its ends. Drag over empty space to add one. Grey shows how fast they moved.\n"
    "Keys: arrows choose an end, Shift+arrow moves it 5 s and Ctrl+arrow 1 min. "
    "A adds, Delete removes, F flips."
)
PITCH_HELP = (
    "Blue is where your players ran. Drag the corners until the lines hold it. Drag the middle to move the "
    "pitch, and the handle on the right to turn it. It is remembered for next time."
)
PITCH_KEYS = "Keys: Space chooses a handle, and the arrows move it. Hold Shift for longer steps."


class CorrectTab(Tab):
    title, by_period = "Correct", False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self._around: Surroundings | None = None
        self._unsaved = 0
        self.timeline, self.ground = Timeline(), Ground()
        self.timeline.edited.connect(self._save_lane)
        self.ground.edited.connect(self._save_pitch)
        self.inspector = Inspector(self.timeline, self.wearers_wanted.emit, self._ask_role)
        self.view = Segments("What to correct", ("Times", "Pitch"))
        self.kind = Segments("Kind of session", [kind.capitalize() for kind in KINDS])
        self.view.chosen.connect(self.show_view)
        self.kind.chosen.connect(self._save_kind)
        self.merge = button("Merge…", self._ask_merge)
        self.reset = button("Back to automatic times", self._reset, "quiet")
        self.reset.setToolTip("Forget your periods, stints, splits and merges. Wearers and the pitch stay.")
        split = button("Split…", lambda: SplitDialog(self, desk, self._session).open())
        tools = row(self.view, self.reset, None, label("This was", "muted"), self.kind, split, self.merge)
        tools.insertSpacing(5, GAP)
        self._views = QStackedWidget()
        self._views.addWidget(panel(row(self._timeline_card(), self.inspector, gap=GAP)))
        self._views.addWidget(panel(row(self.ground, self._pitch_card(), gap=GAP)))
        self.stage = Stage("sessions", column(tools, self._views))
        self.setLayout(column(self.stage))
        self.setFocusProxy(self.timeline)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        session = scope.analysis.session
        if session.pitch.source == "provider":
            self._say(
                "This match came with its own times and pitch", "Only wearers and roles can be changed."
            )
            return
        if not self._scope or self._scope.session_id != scope.session_id:
            self._say("Reading the tracks…", "")
        self.desk.read(
            lambda library: library.corrections.surroundings(session),
            partial(self._show, scope),
            failed=partial(self._say, "This session cannot be corrected"),
            key=self,
        )

    def show_view(self, index: int) -> None:
        self.view.choose(index)
        self._views.setCurrentIndex(index)
        self.setFocusProxy(self.ground if index else self.timeline)

    @property
    def _session(self) -> Session:
        assert self._scope
        return self._scope.analysis.session

    def _timeline_card(self) -> Card:
        timeline = self.timeline
        area = scrolling(column(timeline))
        timeline.chosen.connect(
            lambda: area.ensureVisible(0, int(timeline.chart.row(timeline.row).center().y()))
        )
        zooms = (
            button(text, partial(timeline.zoom, factor), "quiet")
            for text, factor in (("Zoom in", 2), ("Zoom out", 0.5))
        )
        foot = row(*zooms, gap=0)
        foot.insertWidget(0, label(TIMELINE_HELP, "caption", wrap=True), 1)
        return Card(column(area, foot, gap=4), padding=8)

    def _pitch_card(self) -> Card:
        self.size_line = label(role="heading", wrap=True)
        self.ground.moved.connect(self._show_size)
        self.measure = button("Measure it from the tracks", partial(self._save_pitch, None))
        type_in = button("Type the corners…", lambda: CornersDialog(self, self.desk, self._session).open())
        helps = label(PITCH_HELP, wrap=True), label(PITCH_KEYS, "caption", wrap=True)
        card = Card(column(self.size_line, helps[0], type_in, self.measure, None, helps[1], gap=10))
        card.setFixedWidth(WIDTH_PX)
        return card

    def _say(self, title: str, text: str) -> None:
        self._scope = None
        self.timeline.clear()
        self.stage.say(title, text)

    def _show(self, scope: Scope, around: Surroundings) -> None:
        if self._unsaved:
            return  # it would take back on screen what is still being saved
        is_first, self._scope, self._around = not self._scope, scope, around
        session, self.inspector.analysis = scope.analysis.session, scope.analysis
        self.timeline.show_lanes(lanes_of(scope.analysis, around.extent), session, around.activity)
        self.ground.show_pitch(session.pitch, around.activity.places_m)
        self.size_line.setText(words.pitch_line(session.pitch))
        self.kind.choose(KINDS.index(session.kind))
        self.merge.setEnabled(bool(around.neighbours))
        self.merge.setToolTip("" if around.neighbours else "No other session was here within three hours.")
        self.reset.setVisible(around.corrected)
        self.measure.setVisible(session.pitch.source == "corners")
        self.stage.reveal()
        if is_first and self.isVisible():
            self.setFocus()

    def _show_size(self) -> None:
        if self.ground.is_moved:
            self.size_line.setText(words.pitch_line(self.ground.pitch))

    def _save(self, phrase: str, work: Callable[[Library], object]) -> None:
        def saved(*outcome: object) -> None:
            self._unsaved -= 1

        def refused(message: str) -> None:
            saved()
            self.desk.complain(message)
            self.desk.changed.emit()

        self._unsaved += 1
        self.desk.change(work, saved, failed=refused, undo=phrase)

    def _save_lane(self, lane: Lane, phrase: str) -> None:
        session, vest = self._session, lane.vest
        if vest:
            self._save(phrase, lambda library: library.corrections.set_stints(session, vest, lane.pieces))
        else:
            periods = [piece for piece in lane.pieces if isinstance(piece, Period)]
            self._save(phrase, lambda library: library.corrections.set_periods(session, periods))

    def _save_pitch(self, pitch: Pitch | None) -> None:
        session = self._session
        self._save(UNDO, lambda library: library.corrections.set_pitch(session, pitch))

    def _save_kind(self, index: int) -> None:
        session, kind = self._session, KINDS[index]
        phrase = "make it a match" if kind == "match" else "make it training"
        self._save(phrase, lambda library: library.corrections.set_kind(session, kind))

    def _reset(self) -> None:
        session = self._session
        self._save("go back to automatic times", lambda library: library.corrections.reset(session))

    def _ask_merge(self) -> None:
        if self._around:
            MergeDialog(self, self.desk, self._session, self._around.neighbours).open()

    def _ask_role(self) -> None:
        if (result := self.inspector.result) and result.role:
            RoleDialog(self, self.desk, self._session, result, result.role.role).open()
