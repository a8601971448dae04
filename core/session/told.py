"""What the coach says of sessions, laid over what was detected. It always wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from touchline.core.session.detect import sessions_at, with_those_present
from touchline.core.session.known import Known, walked_pitches
from touchline.core.session.match import certain_match, retimed
from touchline.core.session.session import Kind, Period, Session
from touchline.core.session.squad import Squad
from touchline.core.session.training import training
from touchline.core.session.visits import find_visits, liveliest_stay
from touchline.core.span import Span, apart_from, hull, inside, merged, within
from touchline.core.tracks.track import Track, spliced

SHORTEST_LATE_PERIOD_S = 60


@dataclass(frozen=True)
class Outline:
    """In this time these vests were in one session."""

    vests: frozenset[str]
    span: Span
    """All the time that the coach could see, with the warm-up. She has said nothing of any other."""
    kind: Kind | None = None
    """None says only that there was a session: it is training, unless one is found there after all."""
    periods: tuple[Period, ...] | None = None
    """None leaves them to be found."""

    def claims(self, session: Session) -> bool:
        shorter_s = min(self.span.duration_s, session.span.duration_s)
        return bool(self.vests & session.vests) and self.span.overlap_s(session.span) > shorter_s / 2


@dataclass(frozen=True)
class ToldStint:
    vest: str
    span: Span
    kind: Kind
    """Being off the pitch in a match says nothing about being at training."""
    playing: bool


class Findings:
    """The sessions in some tracks. The slow work is done once, so that a correction costs little."""

    def __init__(self, tracks: Sequence[Track], known: Known, visits: Sequence[Squad] = ()) -> None:
        self.walked = tuple(walked_pitches(tracks))
        self._tracks, self._visits = tracks, visits or list(find_visits(tracks))
        self._known = replace(known, pitches=(*self.walked, *known.pitches))
        self._found_again = cache(self._find_again)

    @cached_property
    def detected(self) -> list[Session]:
        return sessions_at(self._visits, self._known)

    def knowing(self, known: Known) -> "Findings":
        """Of the same tracks."""
        same = self._known == replace(known, pitches=(*self.walked, *known.pitches))
        return self if same else Findings(self._tracks, known, self._visits)

    def sessions(self, outlines: Sequence[Outline], stints: Sequence[ToldStint]) -> list[Session]:
        """In order of time."""
        firm = [outline for outline in outlines if outline.kind]
        sessions = [one for one in self.detected if not any(outline.claims(one) for outline in firm)]
        sessions += filter(None, (self._outlined(outline, firm) for outline in firm))
        for outline in outlines:
            if not outline.kind and not any(map(outline.claims, sessions)):
                squad = self.squad(outline.vests, outline.span, company=True)
                sessions += [training(squad, self._known)] if squad else []
        return sorted((_with_stints(one, stints) for one in sessions), key=lambda one: one.span.start_s)

    def visits_of(self, vests: frozenset[str], span: Span) -> list[Squad]:
        return [
            visit
            for visit in self._visits
            if visit.span(0, len(visit)).overlap_s(span) and vests & {track.key for track in visit.tracks}
        ]

    def squad(self, vests: frozenset[str], span: Span, *, company: bool = False) -> Squad | None:
        """Those vests in that time, at their venue. With `company`, also others at a venue never found."""
        visits = self.visits_of(vests, span) or list(liveliest_stay(self._tracks, vests, span))
        parts: dict[str, list[Track]] = {}
        for track in (track for visit in visits for track in visit.tracks if company or track.key in vests):
            earlier = parts.get(track.key, [])
            start_s = np.nextafter(earlier[-1].time_s[-1], np.inf) if earlier else span.start_s
            if len(part := track.between(start_s, span.end_s)) > 1:
                parts[track.key] = [*earlier, part]
        if not (tracks := [spliced(own) for own in parts.values()]):
            return None
        squad = Squad.of(tracks, visits[0].origin, hull(track.span for track in tracks))
        # Its last second must not reach into the next session.
        return squad.during(0, max(2, int(np.searchsorted(squad.time_s, span.end_s))))

    def _outlined(self, outline: Outline, outlines: Sequence[Outline]) -> Session | None:
        claimed = tuple(filter(outline.claims, self.detected))
        vests = outline.vests.union(*(one.vests for one in claimed))
        others = (other.span for other in outlines if other is not outline and other.vests & outline.vests)
        # Logs that came later may hold more of the session than the coach saw.
        reach = hull([outline.span, *(one.span for one in claimed)])
        reach = hull([outline.span, *within([reach], room_between(outline.span, others))])
        squad, found = self._found_again(vests, reach, outline.kind, claimed)
        if not squad or not found:
            return None
        periods = found.periods if outline.periods is None else _with_late(outline, found.periods)
        if found.kind == "training":
            return replace(found, periods=periods, span=hull([found.span, *periods]))
        pitch = self._known.given_for(squad, reach) or found.pitch
        return with_those_present(retimed(replace(found, pitch=pitch), squad, periods))

    def _find_again(
        self, vests: frozenset[str], span: Span, kind: Kind | None, claimed: tuple[Session, ...]
    ) -> tuple[Squad | None, Session | None]:
        if not (squad := self.squad(vests, span)):
            return None, None
        if kind == "training":
            return squad, training(squad, self._known)
        matches = [one for one in claimed if one.kind == "match" and span.holds(one.span)]
        return squad, certain_match(squad, matches, self._known)


def room_between(span: Span, others: Iterable[Span]) -> Span:
    """The time round `span` that is nearer to it than to any of the others."""
    start_s, end_s = -np.inf, np.inf
    for other in others:
        if other.end_s <= span.start_s:
            start_s = max(start_s, (other.end_s + span.start_s) / 2)
        elif other.start_s >= span.end_s:
            end_s = min(end_s, (other.start_s + span.end_s) / 2)
    return Span(start_s, end_s)


def _with_late(outline: Outline, found: Sequence[Period]) -> tuple[Period, ...]:
    """The coach's periods, and those found in time that she has not seen, as after a half-time pull."""
    periods = list(outline.periods or ())
    for period in found:
        for part in apart_from([period], [outline.span]):
            if part.duration_s >= SHORTEST_LATE_PERIOD_S:
                # A period that ran up to the end of the logs goes on.
                cut_short = [one for one in periods if one.overlap_s(part.padded(SHORTEST_LATE_PERIOD_S / 2))]
                periods = [one for one in periods if one not in cut_short]
                periods.append((cut_short or [period])[0].moved_to(hull([part, *cut_short])))
    return tuple(sorted(periods, key=lambda period: period.start_s))


def _with_stints(session: Session, told: Sequence[ToldStint]) -> Session:
    told = [one for one in told if one.kind == session.kind and one.vest in session.vests]
    if not told:
        return session
    appearances = []
    for appearance in session.appearances:
        own = [one for one in told if one.vest == appearance.track.key]
        kept = apart_from(appearance.stints, [one.span for one in own])
        on = merged([*kept, *(one.span for one in own if one.playing)])
        stints = inside(on, session.counted)
        appearances.append(replace(appearance, stints=stints) if own else appearance)
    return replace(session, appearances=tuple(appearances))
