"""An analysis seen whole, or through one period or drill."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from touchline.core.span import Span, hull, within

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis, PlayerResult


@dataclass(frozen=True, eq=False)
class Scope:
    analysis: Analysis
    period: int | None = None
    session_id: int | None = None

    @property
    def is_match(self) -> bool:
        return self.analysis.session.kind == "match"

    @property
    def spans(self) -> tuple[Span, ...]:
        """The time that counts."""
        session = self.analysis.session
        if self.period is not None:
            return (session.periods[self.period],)
        return session.counted

    @property
    def span(self) -> Span:
        return hull(self.spans)

    @property
    def players(self) -> list[PlayerResult]:
        """Minutes by hand belong to no period, so a player without a vest is only in the whole."""
        if self.period is None:
            return list(self.analysis.players)
        return [
            replace(
                result,
                load=part.load,
                peaks=part.peaks,
                heat=part.heat,
                mean_position_m=part.mean_position_m,
                stints=within(result.stints, self.span),
                minutes_by_hand=0,
            )
            for result in self.analysis.players
            for part in result.by_period[self.period : self.period + 1]
        ]
