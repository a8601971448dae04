"""Momentum, possession by period, and the biggest moments for and against."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QRectF, pyqtSignal
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.choosers import save_as
from touchline.companion.views.desk import Desk
from touchline.companion.views.icons import icon
from touchline.companion.views.painting import Drawing, paint_text
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.value.chart import MomentumChart, paint_possession
from touchline.companion.views.value.estimates import StoryTab
from touchline.companion.views.widgets import GAP, Line, button, column, label, named, row, tip
from touchline.companion.views.work import Job

if TYPE_CHECKING:
    from touchline.core.value.vest.story import BigMoment, Story

PLACES = 10
SHARE_PX, SHARE_NAME_PX = 22, 112


def title_of(moment: BigMoment) -> str:
    return f"{'Our' if moment.ours else 'Their'} moment at {words.played(moment.frame)}"


class MomentRow(QWidget):
    watched, saved = pyqtSignal(object), pyqtSignal(object)

    def __init__(self, rank: int) -> None:
        super().__init__()
        self.moment: BigMoment | None = None
        self.watch = button("", lambda: self.watched.emit(self.moment), "quiet")
        self.save = named(button("", lambda: self.saved.emit(self.moment), "quiet"), "Save as a GIF")
        self.chance, number = label(), label(str(rank), "caption")
        self.watch.setIcon(icon("play"))
        self.save.setIcon(icon("import"))
        self.save.setToolTip("Save as a GIF")
        self.chance.setToolTip(tip("The estimated chance of a goal within 10 seconds, at its highest."))
        number.setFixedWidth(16)
        self.setLayout(row(number, self.watch, None, self.chance, self.save, gap=2))

    def show_moment(self, moment: BigMoment | None) -> None:
        self.moment = moment
        self.setVisible(moment is not None)
        if moment:
            self.watch.setText(words.played(moment.frame))
            self.watch.setAccessibleName(f"Watch {title_of(moment).lower()}")
            self.chance.setText(words.chance(moment.chance))


class MomentumTab(StoryTab):
    title = "Momentum"

    def __init__(self, desk: Desk) -> None:
        whole = row(gap=GAP)
        super().__init__(desk, whole)
        self._story: Story | None = None
        self.shares: list[tuple[str, float | None]] = []
        self.chart, self._bars = MomentumChart(), Drawing(self._paint_shares)
        self.moments = {ours: [MomentRow(rank + 1) for rank in range(PLACES)] for ours in (True, False)}
        top = column(
            Line("Momentum", "heading"), Line("Click anywhere to watch from there.", "caption"), gap=2
        )
        top.addWidget(self.chart, 1)
        about = Line("Ours against theirs, while the ball seemed to be in play.", "caption")
        left = column(gap=GAP)
        left.addWidget(Card(top), 1)
        left.addWidget(Card(column(Line("Possession", "heading"), about, self._bars, gap=2)))
        whole.addLayout(left, 1)
        for heading, rows in zip(
            ("Our big moments", "Their big moments"), self.moments.values(), strict=True
        ):
            listed = column(label(heading, "heading"), label("Time, and chance of a goal", "caption"), gap=2)
            listed.addSpacing(6)
            listed.addLayout(column(*rows, None, gap=10), 1)
            whole.addWidget(Card(listed))
            for one in rows:
                one.watched.connect(lambda moment: self.replay_wanted.emit(moment.clip[0]))
                one.saved.connect(self._choose_file)
        self.chart.clicked.connect(self.replay_wanted)

    def show_story(self, story: Story, scope: Scope, chosen: str | None) -> None:
        self._story, session = story, story.analysis.session
        moments = [story.moments(scope.span, ours=ours) for ours in self.moments]
        for rows, found in zip(self.moments.values(), moments, strict=True):
            for place, one in enumerate(rows):
                one.show_moment(found[place] if place < len(found) else None)
        edges = np.searchsorted(story.analysis.frames.time_s, (scope.span.start_s, scope.span.end_s))
        self.chart.show_story(story, range(*edges), moments)
        by_period = zip(words.period_names(session), map(story.possession, session.periods), strict=True)
        self.shares = [("Whole match", story.possession()), *by_period]
        self._bars.setFixedHeight(SHARE_PX * len(self.shares) + 4)
        self._bars.setAccessibleName(", ".join(f"{name} {words.share(ours)}" for name, ours in self.shares))
        self._bars.update()

    def _paint_shares(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        for place, (name, ours) in enumerate(self.shares):
            line = QRectF(0, 4 + place * SHARE_PX, area.width(), SHARE_PX)
            paint_text(painter, line, name, colours.muted if place else colours.text)
            line.setLeft(SHARE_NAME_PX)
            paint_possession(painter, line, ours)

    def _choose_file(self, moment: BigMoment) -> None:
        assert self._story
        analysis, title = self._story.analysis, title_of(moment)

        def write(library: object, job: Job, path: Path) -> None:
            from touchline.companion.views.replay.clip import save_clip

            save_clip(path, analysis, moment.clip, title, job)

        name = f"{title.replace(':', 'm')}s.gif"
        save_as(self, self.desk, "Save this moment", name, write, "Saving the moment…")
