"""A match that is still being played.

One quarter, or a few of the vests, is often too little to tell a match from training. At a break the coach
has said that it is one, so only its periods are left to find.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.session.detect import find_sessions
from touchline.core.session.drills import find_drills
from touchline.core.session.known import Known
from touchline.core.session.match import declared_match
from touchline.core.session.periods import find_periods
from touchline.core.session.play import LONGEST_BREAK_S, find_play
from touchline.core.session.session import Session
from touchline.core.session.squad import Squad
from touchline.core.session.survey import survey
from touchline.core.session.visits import find_visits
from touchline.core.session.whistles import find_kick_offs
from touchline.core.span import Span, total_s
from touchline.core.tracks.track import Track

SHORTEST_PERIOD_S = 5 * 60
FEWEST_ON_TRUST = 5
"""With fewer vests, some of them on the bench, even the warm-up can pass for the match."""
LEAVING_S = 120
"""The walk off the pitch belongs to the match before it."""


@dataclass(frozen=True, eq=False)
class SoFar:
    session: Session
    sure: bool
    """False if it took the coach's word. The pitch and the direction of attack are then not to be trusted."""


def match_so_far(tracks: Sequence[Track], known: Known, ours: Collection[str] = ()) -> SoFar | None:
    """The one that was being played last. Of two at once, the one with more of the vests in `ours`."""
    visit = max(find_visits(tracks), key=lambda squad: squad.time_s[-1], default=None)
    if visit is None:
        return None
    matches = [one for one in find_sessions(visit.tracks, known) if one.kind == "match"]
    ended_s = max((match.span.end_s for match in matches), default=-np.inf)
    found = max(
        (match for match in matches if match.span.end_s > ended_s - LONGEST_BREAK_S),
        key=lambda match: (sum(one.track.key in ours for one in match.appearances), match.span.end_s),
        default=None,
    )
    since = visit.during(int(np.searchsorted(visit.time_s, ended_s + LEAVING_S)), len(visit))
    periods = _play_in(since) if len(since) > SHORTEST_PERIOD_S else []
    if not periods and visit.time_s[-1] > ended_s + LONGEST_BREAK_S:
        periods = _long(find_drills(since))[-1:]
    if not periods:
        return SoFar(found, sure=True) if found else None
    if found and periods[0].start_s < ended_s + LONGEST_BREAK_S / 2:
        periods = [*found.periods, *periods]
    session = declared_match(visit, periods, known)
    there = tuple(one for one in session.appearances if len(one.track.between(periods[0].start_s, np.inf)))
    played_s = total_s(stint for one in there for stint in one.stints)
    enough = played_s and len(there) >= FEWEST_ON_TRUST
    return SoFar(replace(session, appearances=there), sure=False) if enough else None


def _play_in(squad: Squad) -> list[Span]:
    play = find_play(squad, np.ones(len(squad), dtype=bool))
    if not play:
        return []
    pitch = survey(squad, play)
    rows = find_periods(squad, pitch, play, find_kick_offs(squad, pitch, play))
    return _long([squad.span(start, stop) for start, stop in rows])


def _long(spans: Sequence[Span]) -> list[Span]:
    return [span for span in spans if span.duration_s >= SHORTEST_PERIOD_S]
