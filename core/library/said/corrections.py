"""Putting right what was detected. Call `Library.refresh` after each correction."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from touchline.core.library.cache.detection import Detection
from touchline.core.library.cache.layout import pitch_of
from touchline.core.library.cache.results import Results
from touchline.core.library.club import Refused
from touchline.core.library.database import Database
from touchline.core.library.said.outlines import Outlines
from touchline.core.library.said.statements import Statements
from touchline.core.library.said.venues import Venues
from touchline.core.session.activity import Activity, activity_of
from touchline.core.session.known import check_pitch
from touchline.core.session.match import joined_periods
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Kind, Period, Session
from touchline.core.session.told import Outline, ToldStint, room_between
from touchline.core.session.visits import VENUE_M
from touchline.core.span import Span, apart_from, hull, inside, merged, total_s, within

MERGE_WITHIN_S = 3 * 3600
SHORTEST_SESSION_S = 60


@dataclass(frozen=True)
class Neighbour:
    id: int
    kind: Kind
    span: Span


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What a session can be corrected within."""

    extent: Span
    """The squad's time at the venue, up to halfway to its other sessions."""
    activity: Activity
    neighbours: tuple[Neighbour, ...]
    """The sessions that it can be merged with, oldest first."""
    corrected: bool
    """Whether `reset` has anything to take back."""


class Corrections:
    def __init__(self, database: Database, detection: Detection) -> None:
        self._detection = detection
        self._results, self._venues = Results(database), Venues(database)
        self._statements, self._outlines = Statements(database), Outlines(database)

    def surroundings(self, session: Session) -> Surroundings:
        """Asking for them also readies the library to follow a correction quickly."""
        extent = self._extent(session)
        findings = self._detection.prepare(session.span)
        stints = (one for one in self._outlines.stints(extent) if one.vest in session.vests)
        return Surroundings(
            extent,
            activity_of(session, findings.squad(session.vests, extent)),
            tuple(self._mergeable(session)),
            bool(self._own(session)) or any(stints),
        )

    def set_periods(self, session: Session, periods: Iterable[Period]) -> None:
        """A match's periods or the drills of training. A period with no direction gets an estimated one."""
        extent, periods = self._extent(session), sorted(periods, key=lambda period: period.start_s)
        _check(periods, extent)
        if session.kind == "match" and not periods:
            raise Refused("A match needs a period. If this was no match, make it training.")
        self._say([session], Outline(session.vests, extent, session.kind, tuple(periods)))

    def flip(self, session: Session, index: int) -> None:
        """The team attacked the other end in that period."""
        periods = list(session.periods)
        if session.kind != "match":
            raise Refused("Only a match has a direction of attack.")
        periods[index] = periods[index].flipped()
        self.set_periods(session, periods)

    def set_stints(self, session: Session, vest: str, stints: Iterable[Span]) -> None:
        """When that vest was on the pitch, or at training. Only the time in a match's periods counts."""
        extent, stints = self._extent(session), sorted(stints, key=lambda stint: stint.start_s)
        appearance = next((one for one in session.appearances if one.track.key == vest), None)
        if not appearance:
            raise Refused(f"The vest {vest} is not in this session.")
        _check(stints, extent)
        # Of time with no fixes the coach has seen nothing, so a late log may still fill it.
        recorded = (one.padded(1) for one in appearance.track.stretches)
        seen = merged([*recorded, *appearance.stints])
        told = [
            ToldStint(vest, part, session.kind, playing)
            for playing, spans in ((False, apart_from(seen, stints)), (True, stints))
            for part in inside(spans, session.counted)
        ]
        self._outlines.add_stints(told)

    def set_kind(self, session: Session, kind: Kind) -> None:
        """Its periods or drills are then looked for afresh."""
        if kind not in get_args(Kind):
            raise Refused(f"A session is a match or training, and not {kind!r}.")
        if kind != session.kind:
            self._say([session], Outline(session.vests, self._extent(session), kind))

    def split(self, session: Session, at_s: float) -> None:
        """Into what came before and after that time. Each is looked at afresh, unless periods were given."""
        extent, at_s = self._extent(session), math.floor(at_s) if math.isfinite(at_s) else -math.inf
        sides = Span(extent.start_s, at_s), Span(at_s, extent.end_s)
        parts = [within(session.counted, side) for side in sides]
        if min(map(total_s, parts)) < SHORTEST_SESSION_S:
            raise Refused("Choose a time with at least a minute of the session before it and after it.")
        given = any(outline.periods is not None for outline in self._own(session))
        self._statements.share_minutes(session, parts)
        self._say(
            [session],
            *(
                Outline(session.vests, side, session.kind, _cut(session.periods, side) if given else None)
                for side in sides
            ),
        )

    def merge(self, session: Session, other: Session) -> None:
        """With one of its neighbours. If either is a match, so is the whole."""
        if not any(one.span == other.span for one in self._mergeable(session)):
            raise Refused("Only sessions at one venue, with none between them, can be merged.")
        both = [session, other]
        kind: Kind = "match" if "match" in (session.kind, other.kind) else "training"
        periods = joined_periods(period for one in both if one.kind == kind for period in one.periods)
        self._say(both, Outline(session.vests | other.vests, hull(map(self._extent, both)), kind, periods))

    def reset(self, session: Session) -> None:
        """Back to what was detected, along with any parts that it was split from. Wearers, roles, minutes by
        hand and the pitch stay.
        """
        extent = self._extent(session)
        detected = self._detection.findings(session.span).detected
        whole = hull([extent, *(one.span for one in detected if _same_play(one, session))])
        said = [one for one in self._outlines.during(whole.padded(-1)) if one.vests & session.vests]
        self._outlines.drop_stints(session, whole)
        self._outlines.exchange([one for one in said if one.kind], [])

    def was_session(self, vest: str, span: Span) -> None:
        """A recording in which no venue was found becomes training, where the vest moved most."""
        if not (math.isfinite(span.duration_s) and span.duration_s > 0):
            raise Refused("A session must end after it starts.")
        outline = Outline(frozenset([vest]), span.padded(1))
        if not self._detection.findings(span).squad(outline.vests, outline.span):
            raise Refused("This recording has no time on foot, so it cannot be made a session.")
        self._outlines.exchange([outline], [outline])

    def set_pitch(self, session: Session, pitch: Pitch | None) -> None:
        """Give a session its pitch and remember the venue, or with None go back to measuring it."""
        _refuse_provided(session)
        if pitch:
            check_pitch(pitch, [session])
        earlier = self._statements.set_pitch(session, pitch)
        for wrong in earlier if pitch else [session.pitch]:
            self._venues.forget(wrong)
        self._venues.remember([pitch] if pitch else [])

    def _say(self, sessions: Sequence[Session], *outlines: Outline) -> None:
        self._outlines.exchange([outline for session in sessions for outline in self._own(session)], outlines)

    def _own(self, session: Session) -> list[Outline]:
        return [one for one in self._outlines.during(session.span) if one.kind and one.claims(session)]

    def _extent(self, session: Session) -> Span:
        _refuse_provided(session)
        visits = self._detection.findings(session.span).visits_of(session.vests, session.span)
        stays = within((visit.span(0, len(visit)) for visit in visits), self._room(session))
        return hull([session.span, *stays, *(one.span for one in self._own(session))])

    def _room(self, session: Session) -> Span:
        """The time that no other session of these vests has a claim on."""
        own = self._own(session)
        around = hull([session.span, *(one.span for one in own)])
        wide = around.padded(MERGE_WITHIN_S)
        others = [
            one.span for one in self._outlines.during(wide) if one.kind and one.vests & session.vests
        ] + [one.span for one, _, vests in self._nearby(session) if vests & session.vests]
        return within([wide], room_between(around, others))[0]

    def _nearby(self, session: Session) -> list[tuple[Neighbour, Pitch, set[str]]]:
        """Other sessions, oldest first."""
        found = []
        for one in reversed(self._results.summaries()):
            if one.span.overlap_s(session.span.padded(MERGE_WITHIN_S)):
                layout, span, vests = self._results.layout(one.id)
                if not (span.overlap_s(session.span) > 2 and vests & session.vests):
                    found.append((Neighbour(one.id, one.kind, span), pitch_of(layout), vests))
        return found

    def _mergeable(self, session: Session) -> list[Neighbour]:
        nearby = self._nearby(session)
        theirs = [one.span for one, _, vests in nearby if vests & session.vests]
        return [
            one
            for one, pitch, _ in nearby
            if pitch.source != "provider"
            and abs(pitch.centre.offset_of(session.pitch.centre)) < 2 * VENUE_M
            and not any(hull([one.span, session.span]).holds(span) for span in theirs if span != one.span)
        ]


def _refuse_provided(session: Session) -> None:
    if session.pitch.source == "provider":
        raise Refused("This match's pitch and times came with its tracking, so they cannot be changed.")


def _check(spans: Sequence[Span], extent: Span) -> None:
    if not all(span.duration_s >= 1 for span in spans):
        raise Refused("Each must end after it starts.")
    if not all(map(extent.holds, spans)):
        raise Refused("That is outside the time that the squad spent on this session at the venue.")
    if any(one.overlap_s(other) for one, other in pairwise(spans)):
        raise Refused("Two of them overlap. Move one, or remove it.")


def _cut(periods: Iterable[Period], side: Span) -> tuple[Period, ...]:
    return tuple(period.moved_to(part) for period in periods for part in within([period], side))


def _same_play(one: Session, other: Session) -> bool:
    return bool(one.vests & other.vests and one.span.overlap_s(other.span))
