"""The tags that a pad is working on. Each change is stored at once, and can be undone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, pyqtSignal

from touchline.companion.views.desk import Desk
from touchline.core.library.said.tags import Tags
from touchline.core.players.tags import EVENTS, Tag
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.library.library import Library

Reverse = Callable[[Tags], object]


@dataclass
class _Step:
    name: str
    reverse: Reverse = lambda store: None
    """Set by the job that makes the step. The job that undoes it is queued behind that one."""


def describe(name: str, event: str) -> str:
    return f"{name} · {EVENTS[event].name}" if name else EVENTS[event].name


class Tagger(QObject):
    changed = pyqtSignal()
    said = pyqtSignal(str)

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.tags: Sequence[Tag] = ()
        self.desk = desk
        self._span: Callable[[Tags], Span] = lambda store: Span(0, 0)
        self._steps: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def watch(self, span: Callable[[Tags], Span]) -> None:
        """`span` is asked in a job, at each reading."""
        self._span = span
        self.reload()

    def forget(self) -> None:
        self.tags, self._steps = (), []
        self.changed.emit()

    def reload(self) -> None:
        self._write(lambda store: None, "")

    def add(self, tag: Tag, name: str, *, live: bool) -> None:
        def add(store: Tags) -> Reverse:
            stored = store.add(tag, live=live)
            return lambda store: store.remove(stored)

        self._step(add, f"Saved: {describe(name, tag.event)}")

    def remove(self, tag: Tag, name: str) -> None:
        def remove(store: Tags) -> Reverse:
            store.remove(tag)
            return lambda store: store.add(tag)

        self._step(remove, f"Removed {describe(name, tag.event)}")

    def shift(self, span: Span, team_id: int | None, by_s: float) -> None:
        """The team's tags that are in the span, and those that the move brings into it."""

        def shift(store: Tags) -> Reverse:
            found = dict.fromkeys(
                [*store.during(span), *store.during(Span(span.start_s - by_s, span.end_s - by_s))]
            )
            tags = [tag for tag in found if team_id is None or tag.team_id in (None, team_id)]
            store.shift(tags, by_s)
            return lambda store: store.shift(tags, -by_s)

        self._step(shift, f"Moved the tags by {by_s:+} s")

    def undo(self) -> None:
        if self._steps:
            step = self._steps.pop()
            self._write(lambda store: step.reverse(store), f"Undone: {step.name.removeprefix('Saved: ')}")

    def _step(self, make: Callable[[Tags], Reverse], name: str) -> None:
        self._steps.append(step := _Step(name))

        def work(store: Tags) -> None:
            step.reverse = make(store)

        self._write(work, name)

    def _write(self, change: Callable[[Tags], object], report: str) -> None:
        span = self._span

        def work(library: Library) -> list[Tag]:
            store = library.tags
            change(store)
            return store.during(span(store))

        def done(tags: list[Tag]) -> None:
            self.tags = tags
            self.changed.emit()
            if report:
                self.said.emit(report)

        self.desk.write(work, done)
