"""A session's model estimates: worked out once, off the GUI thread, and shared by the tabs and the replay."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, ClassVar

from PyQt6.QtWidgets import QLayout

from touchline.companion.views.cards import Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.widgets import Line, column

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.value.forecast import Forecaster
    from touchline.core.value.vest.story import Story

NOTE = "Estimated from our players' movement alone, by a model of adult professionals. No vest sees the ball."


@dataclass(frozen=True, eq=False)
class Estimates:
    analysis: Analysis
    story: Story | None
    forecaster: Forecaster

    latest: ClassVar[Estimates | None] = None
    _working: ClassVar[Lock] = Lock()

    @classmethod
    def ready(cls, analysis: Analysis) -> Estimates | None:
        latest = cls.latest
        return latest if latest and latest.analysis is analysis else None

    @classmethod
    def of(cls, analysis: Analysis) -> Estimates:
        """For a job."""
        from touchline.core.value.forecast import forecaster_of
        from touchline.core.value.vest.story import tell_story

        with cls._working:
            cls.latest = cls.ready(analysis) or cls(analysis, tell_story(analysis), forecaster_of(analysis))
            return cls.latest


class StoryTab(Tab):
    """Stands aside until the story is ready, or if it cannot be told."""

    for_matches = True

    def __init__(self, desk: Desk, results: QLayout) -> None:
        super().__init__(desk)
        self.stage = Stage("sessions", results)
        self.setLayout(column(self.stage, Line(NOTE, "caption")))

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        def show(estimates: Estimates) -> None:
            if estimates.story and estimates.story.possession(scope.span) is not None:
                self.stage.reveal()
                self.show_story(estimates.story, scope, chosen)
            else:
                self.stage.say(
                    "No estimate", "It takes three outfield players in vests, and a minute of play."
                )

        if not Estimates.ready(scope.analysis):
            self.stage.say("Reading the match…")
        self.desk.read(
            lambda library: Estimates.of(scope.analysis),
            show,
            failed=lambda message: self.stage.say("No estimate", message),
            key=self,
        )

    def show_story(self, story: Story, scope: Scope, chosen: str | None) -> None:
        raise NotImplementedError
