"""The match in progress, read from whatever has been pulled so far. Stores nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from touchline.core.analysis import Roster, analyse_session
from touchline.core.errors import TouchlineError
from touchline.core.library.hand_outs import HandOuts
from touchline.core.library.library import Library
from touchline.core.library.recordings import Recordings, load
from touchline.core.library.tags import Tags
from touchline.core.load.zones import DEFAULT_ZONES
from touchline.core.players.half_time import BreakFigures, break_figures
from touchline.core.session.known import Known, walked_pitches
from touchline.core.session.session import Session
from touchline.core.session.so_far import match_so_far
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span
from touchline.core.tracks.outings import clean_tracks

LOOK_BACK_S = 3 * 3600
STALE_S = 45 * 60
"""Play that ended longer ago than this was another match."""
FEWEST_VESTS = 3
BEHIND_S = 30
NO_PLAY = (
    "The vests have recorded no play in the last 45 minutes. It takes three vests and five minutes of a "
    "match. Check that their lights show that they are recording."
)


class NoMatchYet(TouchlineError):
    """There is nothing honest to show."""


@dataclass(frozen=True)
class Missing:
    label: str
    player: Player | None


@dataclass(frozen=True)
class HalfTime:
    figures: BreakFigures
    span: Span
    simulated: bool
    guessed: frozenset[Player]
    """Those who are only thought to be wearing their vests."""
    last_time_s: float | None
    """The session that the guess repeats; None for the hand-out list."""
    missing: tuple[Missing, ...]
    """The team's vests that were not reached."""


def half_time(
    library: Library, now_s: float, reached: Collection[str] = (), team_id: int | None = None
) -> HalfTime:
    """As things stood at that GPS time. `reached` are the vests that have just answered."""
    window = Span(now_s - LOOK_BACK_S, now_s)
    recorded, _ = load(Recordings(library.database, library.logs).during(window))
    tracks = clean_tracks(
        one.take((one.time_s >= window.start_s) & (one.time_s <= now_s)) for one in recorded
    )
    hand_outs = HandOuts(library.database)
    known = Known(
        (*walked_pitches(tracks), *library.venues.pitches()), library.statements.given_pitches(window)
    )
    found = match_so_far(tracks, known, hand_outs.of(team_id) if team_id else reached)
    if (
        not found
        or found.session.span.end_s < now_s - STALE_S
        or len(found.session.appearances) < FEWEST_VESTS
    ):
        raise NoMatchYet(NO_PLAY)
    session = found.session
    labels = {vest.vest_id: vest.label for vest in library.logs.vests()}
    labels |= {one.track.key: one.track.name for one in session.appearances}
    vests = {one.track.key for one in session.appearances}
    told = [one for one in library.statements.wearings(session.span) if one.vest in vests]
    team_id = told[0].player.team_id if told else hand_outs.propose(vests, session.span).team_id
    proposal = hand_outs.propose(labels, session.span, team_id)
    guesses = _guesses(session, told, proposal.wearers)
    current = {*reached, *(one.key for one in recorded if one.time_s.max() > session.span.end_s - BEHIND_S)}
    roster = Roster((*told, *guesses), library.statements.minutes_by_hand(session))
    figures = break_figures(
        analyse_session(session, DEFAULT_ZONES, roster),
        Tags(library.database).during(session.span),
        sure=found.sure,
        behind=vests - current,
    )
    wearers = {**proposal.wearers, **{one.vest: one.player for one in told}}
    absent = ({*vests, *wearers} if wearers else set(labels)) - current
    missing = sorted((Missing(labels[vest], wearers.get(vest)) for vest in absent), key=lambda one: one.label)
    guessed = frozenset(one.player for one in guesses)
    return HalfTime(figures, session.span, session.simulated, guessed, proposal.last_time_s, tuple(missing))


def _guesses(session: Session, told: Collection[Wearing], proposed: Mapping[str, Player]) -> list[Wearing]:
    """What the coach has said of today comes first."""
    vests, players = {one.vest for one in told}, {one.player for one in told}
    free = (one.track.key for one in session.appearances if one.track.key not in vests)
    return [
        Wearing(vest, session.span, proposed[vest])
        for vest in free
        if vest in proposed and proposed[vest] not in players
    ]
