"""The match in progress, read from whatever has been pulled so far. Stores nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from touchline.core.analysis import Roster, analyse_session
from touchline.core.errors import TouchlineError
from touchline.core.library.cache.analyses import read_tracks
from touchline.core.library.library import Library
from touchline.core.library.said.hand_outs import Proposal
from touchline.core.load.zones import DEFAULT_ZONES
from touchline.core.players.half_time import BreakFigures, break_figures
from touchline.core.players.tags import Tag
from touchline.core.session.known import Known, walked_pitches
from touchline.core.session.session import Session
from touchline.core.session.so_far import SoFar, match_so_far
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span

LOOK_BACK_S = 3 * 3600
STALE_S = 45 * 60
"""Play that ended longer ago than this was another match."""
BEHIND_S = 30
NO_PLAY = (
    "These vests show no match in the last 45 minutes. It takes about five vests and five minutes of play."
)


class NoMatchYet(TouchlineError):
    """There is nothing honest to show."""


@dataclass(frozen=True)
class LeftOut:
    label: str
    player: Player | None
    reached: bool
    """True if it answered, but holds nothing of this match."""


@dataclass(frozen=True)
class HalfTime:
    now_s: float
    reached: frozenset[str]
    figures: BreakFigures
    span: Span
    simulated: bool
    guess: Proposal | None
    """Where names came from, if any is not confirmed."""
    team: str | None
    """Whose names those are, in a club with several teams."""
    left_out: tuple[LeftOut, ...]


def half_time(
    library: Library, now_s: float, reached: Collection[str] = (), team_id: int | None = None
) -> HalfTime:
    """As things stood at that GPS time. `reached` are the vests that have just answered.

    Without `team_id`, the team is the one being tagged, or else the likeliest.
    """
    found = _match(library, now_s, library.hand_outs.of(team_id) if team_id else reached)
    session, tags = found.session, library.tags.during(found.session.span)
    labels = {vest.vest_id: vest.label for vest in library.logs.vests()}
    labels |= {one.track.key: one.track.name for one in session.appearances}
    told = [one for one in library.statements.wearings(session.span) if one.vest in session.vests]
    team_id = _team_id(told, team_id, tags) or library.hand_outs.propose(session.vests, session.span).team_id
    proposal = library.hand_outs.propose(labels, session.span, team_id)
    guesses = _guesses(session, told, proposal.wearers)
    at_the_end = library.recordings.during(Span(session.span.end_s - BEHIND_S, now_s))
    current = {*reached, *(recording.vest for recording in at_the_end)}
    roster = Roster((*told, *guesses), library.statements.minutes_by_hand(session))
    analysis = analyse_session(session, DEFAULT_ZONES, roster)
    wearers = {vest: one for vest, one in proposal.wearers.items() if one not in {one.player for one in told}}
    wearers |= {one.vest: one.player for one in told}
    expected = {*session.vests, *wearers} if wearers else set(labels)
    left_out = (
        LeftOut(labels[vest], wearers.get(vest), vest in current)
        for vest in expected - (current & session.vests)
    )
    teams = {team.id: team.name for team in library.club.teams()}
    return HalfTime(
        now_s,
        frozenset(reached),
        break_figures(analysis, tags, sure=found.sure, behind=session.vests - current),
        session.span,
        session.simulated,
        proposal if guesses else None,
        teams[team_id] if team_id and len(teams) > 1 else None,
        tuple(sorted(left_out, key=lambda one: one.label)),
    )


def _match(library: Library, now_s: float, ours: Collection[str]) -> SoFar:
    window = Span(now_s - LOOK_BACK_S, now_s)
    tracks, _ = read_tracks(library.recordings.during(window), window)
    pitches = (*walked_pitches(tracks), *library.venues.pitches())
    found = match_so_far(tracks, Known(pitches, library.statements.given_pitches(window)), ours)
    if not found or found.session.span.end_s < now_s - STALE_S:
        raise NoMatchYet(NO_PLAY)
    return found


def _team_id(told: Sequence[Wearing], chosen: int | None, tags: Sequence[Tag]) -> int | None:
    tagged = [tag.player.team_id for tag in tags if tag.player]
    return told[0].player.team_id if told else chosen or (mode(tagged) if tagged else None)


def _guesses(session: Session, told: Collection[Wearing], proposed: Mapping[str, Player]) -> list[Wearing]:
    """What the coach has said of today comes first."""
    free, named = session.vests - {one.vest for one in told}, {one.player for one in told}
    return [
        Wearing(vest, session.span, one)
        for vest, one in proposed.items()
        if vest in free and one not in named
    ]
