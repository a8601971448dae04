"""The rows of the timeline, and the ways in which their pieces may be moved."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from touchline.companion import words
from touchline.core.session.session import Period
from touchline.core.span import Span, apart_from, inside

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

Grip = Literal["start", "end", "whole"]
SHORTEST_S = 5
NEW_PIECE_S = 10 * 60


@dataclass(frozen=True)
class Lane:
    title: str
    noun: str
    """What one of its pieces is."""
    vest: str | None
    """None for the periods or drills."""
    pieces: tuple[Span, ...]
    """In order, and apart. Each stays within one of `limits`."""
    limits: tuple[Span, ...]

    @property
    def free(self) -> list[Span]:
        return [gap for gap in apart_from(self.limits, self.pieces) if gap.duration_s >= SHORTEST_S]

    def moved(self, index: int, grip: Grip, by_s: float) -> Lane:
        """As far as its neighbours allow."""
        piece = self.pieces[index]
        room = max(apart_from(self.limits, self.without(index).pieces), key=piece.overlap_s)
        shortest_s = min(SHORTEST_S, piece.duration_s)
        least_s = piece.start_s + shortest_s - piece.end_s if grip == "end" else room.start_s - piece.start_s
        most_s = piece.end_s - shortest_s - piece.start_s if grip == "start" else room.end_s - piece.end_s
        by_s = min(max(round(by_s), least_s), most_s)
        start_s, end_s = piece.start_s + by_s * (grip != "end"), piece.end_s + by_s * (grip != "start")
        return self.having(index, replace(piece, start_s=start_s, end_s=end_s))

    def having(self, index: int, piece: Span) -> Lane:
        return replace(self, pieces=(*self.pieces[:index], piece, *self.pieces[index + 1 :]))

    def without(self, index: int) -> Lane:
        return replace(self, pieces=self.pieces[:index] + self.pieces[index + 1 :])

    def drawn(self, from_s: float, to_s: float) -> Lane:
        """With new pieces in the free time between the two."""
        wanted = Span(round(min(from_s, to_s)), round(max(from_s, to_s)))
        parts = [part for part in inside(self.free, [wanted]) if part.duration_s >= SHORTEST_S]
        if not self.vest:  # a stint may run across a break, but one stroke is one period
            nearest = parts[:1] if from_s < to_s else parts[-1:]
            parts = [Period(part.start_s, part.end_s) for part in nearest]
        return replace(self, pieces=tuple(sorted([*self.pieces, *parts], key=lambda piece: piece.start_s)))

    def with_another(self, at_s: float | None = None) -> Lane:
        """At that time, or else in the longest gap, and clear of its neighbours so that it stays its own."""
        if not (free := self.free):
            return self
        gap = max(
            free, key=lambda gap: (at_s is not None and gap.start_s <= at_s <= gap.end_s, gap.duration_s)
        )
        half_s = min(NEW_PIECE_S, 0.8 * gap.duration_s) / 2
        middle_s = (gap.start_s + gap.end_s) / 2 if at_s is None else at_s
        middle_s = min(max(middle_s, gap.start_s + 1.2 * half_s), gap.end_s - 1.2 * half_s)
        return self.drawn(middle_s - half_s, middle_s + half_s)

    def nearest(self, time_s: float) -> int | None:
        distances_s = [max(piece.start_s - time_s, time_s - piece.end_s) for piece in self.pieces]
        return distances_s.index(min(distances_s)) if distances_s else None


def lanes_of(analysis: Analysis, extent: Span) -> list[Lane]:
    """The periods or drills, then a lane for each vest, under the names of those who wore it."""
    session = analysis.session
    noun = "period" if session.kind == "match" else "drill"
    vests = [
        Lane(
            words.listed([result.name for result in analysis.players if one.track.key in result.vests]),
            "stint",
            one.track.key,
            one.stints,
            session.counted,
        )
        for one in session.appearances
    ]
    return [
        Lane(f"{noun.capitalize()}s", noun, None, session.periods, (extent,)),
        *sorted(vests, key=lambda lane: lane.title.casefold()),
    ]
