"""A tab that shows one stretch of a match at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.views.desk import Desk
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.widgets import Choice

if TYPE_CHECKING:
    from touchline.core.tactics.lineup import Stretch


class StretchTab(Tab):
    for_matches = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.scope: Scope | None = None
        self.chosen: str | None = None
        self._stretches: list[Stretch] = []
        self.when = Choice("Part of the match", letters=12)
        self.when.activated.connect(self.refresh)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        assert scope.analysis.lineup
        before, self._stretches = self._stretches, scope.analysis.lineup.stretches_in(scope.span)
        self.scope, self.chosen = scope, chosen
        spans = [stretch.span for stretch in self._stretches]
        longest = spans.index(max(spans, key=lambda span: span.duration_s))
        kept = self.when.currentIndex() if spans == [stretch.span for stretch in before] else longest
        self.when.clear()
        self.when.addItems(
            f"{words.times(one.span)}: {one.formation or 'unclear'}" for one in self._stretches
        )
        self.when.setCurrentIndex(kept)
        self.when.setVisible(len(spans) > 1)
        self.refresh()

    def refresh(self) -> None:
        if self.scope:
            self.show_stretch(self.scope, self._stretches[self.when.currentIndex()])

    def show_stretch(self, scope: Scope, stretch: Stretch) -> None:
        raise NotImplementedError
