"""Three facts at the break."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.views.cards import Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.pitchside.sunlight import SunlightBoard
from touchline.companion.views.widgets import button, column, progress_bar, set_role
from touchline.companion.views.work import Job, ignore
from touchline.companion.words.half_time import caveats, three_facts

if TYPE_CHECKING:
    from touchline.companion.vests.sync import Progress
    from touchline.core.library.half_time import HalfTime
    from touchline.core.library.library import Library

READY = (
    "At the break, gather the players",
    "After half a minute of rest, their vests can be synced over Bluetooth. Nobody takes one off.",
)
DEMO = READY[0], "In the demo, this shows the virtual vests' match as it stood at half time."


class HalfTimePage(Page):
    title = "Half time"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._job: Job | None = None
        self._shown: HalfTime | None = None
        self._team_id: int | None = None
        self._progress: dict[str, Progress] = {}
        self.pull, self.again = button("", self._pull_or_stop), button("Sync again", self._pull)
        self.header.add(self.again)
        self.bar, self.board = progress_bar(), SunlightBoard()
        self.stage = Stage("stopwatch", column(self.board), self.pull)
        self.body.addWidget(self.bar)
        self.body.addWidget(self.stage, 1)
        self._say(*(DEMO if desk.demo else READY))
        desk.changed.connect(self._follow_team)
        desk.workers.activity_changed.connect(self._follow_job)
        self._set_job(None)

    def enter(self) -> None:
        """Vests that were synced by cable count too, and an old board never stays up."""
        (self.again if self.again.isVisible() else self.pull).setFocus()
        if not (self._job or self.desk.demo):
            self._say(*READY)
            self._read(None)

    def _read(self, as_before: HalfTime | None) -> None:
        team_id = self._team_id = self.desk.chosen_team_id

        def read(library: Library) -> HalfTime:
            from touchline.core.library.half_time import half_time

            if as_before:
                return half_time(library, as_before.now_s, as_before.reached, team_id)
            return half_time(library, library.tags.now_s(), team_id=team_id)

        self.desk.read(read, self._show, failed=ignore, key=self)

    def _follow_team(self) -> None:
        if self.board.isVisible() and self._team_id != self.desk.chosen_team_id:
            self._read(self._shown)

    def _pull(self) -> None:
        desk = self.desk
        team_id = self._team_id = desk.chosen_team_id

        def pull(library: Library, job: Job) -> HalfTime:
            from touchline.companion.vests.half_time import past_half_time, pull_half_time

            if desk.demo:
                return past_half_time(library)
            return pull_half_time(library, desk.finders.bluetooth or list, team_id, job.report, job.cancel)

        self._progress.clear()
        self._say("Looking for vests…", "")
        job = desk.run(
            pull,
            self._show,
            failed=lambda message: self._say("Nothing to show", message),
            progress=self._show_progress,
            doing="Syncing vests…",
            key=self,
        )
        self._set_job(job)

    def _pull_or_stop(self) -> None:
        """After a stop, what has arrived is still shown."""
        if self._job:
            self._job.cancel.set()
        else:
            self._pull()

    def _follow_job(self) -> None:
        if self._job and self._job not in self.desk.workers.jobs:
            self._set_job(None)
            if self._progress:
                self.desk.change(ignore)  # the new logs join their session

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self.pull.setText("Stop" if job else "Sync the vests")
        set_role(self.pull, "normal" if job else "primary")
        self.bar.setRange(0, 0)
        self.bar.setVisible(bool(job))

    def _show_progress(self, event: Progress) -> None:
        self._progress[event.place] = event
        events = self._progress.values()
        done = sum(one.outcome is not None for one in events)
        self.bar.setRange(0, max(len(events), len(self.desk.contents.vests)))
        self.bar.setValue(done)
        waiting = [one.label for one in events if one.label and not one.outcome]
        self._say(
            f"{words.count(done, 'vest')} so far", f"Syncing {words.listed(waiting)}…" if waiting else ""
        )

    def _say(self, title: str, text: str) -> None:
        self.stage.say(title, text)
        self.header.subtitle.setText("Three facts, and who has played least")
        self.header.simulated.hide()
        self.again.hide()
        if self.isVisible():
            self.pull.setFocus()

    def _show(self, half: HalfTime) -> None:
        figures, facts = half.figures, three_facts(half.figures)
        if not facts:
            self._say("Nothing to show", " ".join(["Too little play has been synced.", *caveats(half)]))
            return
        self._shown = half
        self.board.show_break(facts, figures.shares, caveats(half))
        self.stage.reveal()
        self.again.show()
        if self.isVisible():
            self.again.setFocus()
        self.header.simulated.setVisible(half.simulated)
        played = f"{figures.played_minutes:.0f} minutes played, up to {words.clock(half.span.end_s)}"
        goals = f" · {words.score(*figures.goals)} as tagged" if any(figures.goals) else ""
        self.header.subtitle.setText(played + goals)
