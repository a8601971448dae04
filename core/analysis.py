"""A session's results: everything that the window, a report or the command line shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from touchline.core.arrays import Floats
from touchline.core.fixes import Fixes
from touchline.core.frames import Frames
from touchline.core.load.peaks import Peak, rolling_peaks
from touchline.core.load.running import Load, measure, top_speed_ms
from touchline.core.load.zones import DEFAULT_ZONES, Zones
from touchline.core.session.declared import check_periods
from touchline.core.session.detect import find_sessions
from touchline.core.session.framing import to_frames
from touchline.core.session.known import Known, check_pitch
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.session.wearers import Participant, Player, Wearing, participants
from touchline.core.span import ALWAYS, Span, covered, within
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.heat import heat_map, mean_position_m
from touchline.core.tactics.lineup import Lineup, Spell, main_role
from touchline.core.tactics.shape import Shape, measure_shape
from touchline.core.tactics.told import Correction, ToldRole, corrections_for, worn_by
from touchline.core.tracks.outings import clean_tracks
from touchline.core.tracks.quality import Quality, grade


@dataclass(frozen=True)
class Roster:
    """What is known of the people in a session."""

    wearings: tuple[Wearing, ...] = ()
    minutes_by_hand: Mapping[Player, float] = field(default_factory=dict)
    """Time played without a vest, such as a spell in goal."""
    top_speeds_ms: Mapping[Player, float] = field(default_factory=dict)
    """From earlier sessions, for personal zones."""
    roles: tuple[ToldRole, ...] = ()


@dataclass(frozen=True)
class Part:
    """One player's figures in one period or drill."""

    load: Load
    peaks: tuple[Peak, ...]
    heat: Floats | None = None
    mean_position_m: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class PlayerResult:
    name: str
    player: Player | None
    """None for a vest whose wearer is not known."""
    load: Load
    minutes_by_hand: float = 0
    """Included in `load.minutes`."""
    vests: tuple[str, ...] = ()
    stints: tuple[Span, ...] = ()
    boundaries_ms: tuple[float, ...] = ()
    peaks: tuple[Peak, ...] = ()
    by_period: tuple[Part, ...] = ()
    """One for each of the session's periods or drills, if she wore a vest."""
    quality: Quality | None = None
    heat: Floats | None = None
    mean_position_m: tuple[float, float] | None = None
    spells: tuple[Spell, ...] = ()
    """Her roles in a match, in time order."""

    @property
    def role(self) -> Spell | None:
        return main_role(self.spells)


@dataclass(frozen=True, eq=False)
class Analysis:
    session: Session
    zones: Zones
    players: tuple[PlayerResult, ...]
    """Those with a vest first, in the order of the columns of `frames`."""
    frames: Frames
    lineup: Lineup | None = None
    shape: Shape | None = None
    """This and `lineup` are for matches."""


def analyse(
    recordings: Iterable[Fixes],
    zones: Zones = DEFAULT_ZONES,
    *,
    pitch: Pitch | None = None,
    periods: Sequence[Span] = (),
) -> list[Analysis]:
    """Find and analyse every session in the recordings. `periods` declares a match."""
    known = Known(given=((ALWAYS, pitch),) if pitch else (), periods=tuple(periods))
    sessions = find_sessions(clean_tracks(recordings), known)
    if pitch:
        check_pitch(pitch, sessions)
    check_periods(periods, sessions)
    return [analyse_session(session, zones, Roster()) for session in sessions]


def analyse_session(
    session: Session,
    zones: Zones,
    roster: Roster,
    find_lineup: Callable[[Frames, Sequence[Correction]], Lineup] = detect_lineup,
) -> Analysis:
    analysis = _without_tactics(session, zones, roster)
    if session.kind != "match" or not analysis.frames.xy_m.size:
        return analysis
    frames, results = analysis.frames, list(analysis.players)
    corrections = []
    for column, result in enumerate(results[: len(frames.names)]):
        worn = worn_by(result.player, result.vests, roster.wearings, session.span)
        corrections += corrections_for(column, worn, roster.roles)
    lineup = find_lineup(frames, corrections)
    for column, spells in enumerate(lineup.spells):
        results[column] = replace(results[column], spells=spells)
    return replace(analysis, players=tuple(results), lineup=lineup, shape=measure_shape(frames, lineup))


def _without_tactics(session: Session, zones: Zones, roster: Roster) -> Analysis:
    people = participants(session, roster.wearings)
    people.sort(key=lambda person: person.name.casefold())
    frames = to_frames(session, people)
    results = [
        _result(person, session, zones, roster, frames, column) for column, person in enumerate(people)
    ]
    in_vests = {person.player for person in people}
    results += [
        PlayerResult(player.name, player, Load(minutes), minutes)
        for player, minutes in roster.minutes_by_hand.items()
        if player not in in_vests
    ]
    return Analysis(session, zones, tuple(results), frames)


def _result(
    person: Participant, session: Session, zones: Zones, roster: Roster, frames: Frames, column: int
) -> PlayerResult:
    track, stints, player = person.track, person.stints, person.player
    best_ms = max(top_speed_ms(track, stints) or 0, roster.top_speeds_ms.get(player, 0) if player else 0)
    boundaries_ms = zones.boundaries_ms(best_ms)

    def part(spans: Sequence[Span]) -> Part:
        during_m = frames.xy_m[covered(spans, frames.time_s), column]
        heat = heat_map(during_m, frames.length_m, frames.width_m) if spans else None
        return Part(
            measure(track, spans, boundaries_ms), rolling_peaks(track, spans), heat, mean_position_m(during_m)
        )

    whole = part(stints)
    by_hand = roster.minutes_by_hand.get(player, 0) if player else 0
    return PlayerResult(
        person.name,
        player,
        replace(whole.load, minutes=whole.load.minutes + by_hand),
        by_hand,
        person.vests,
        stints,
        boundaries_ms,
        whole.peaks,
        tuple(part(within(stints, period)) for period in session.periods),
        grade(track, stints) if stints else None,
        whole.heat,
        whole.mean_position_m,
    )
