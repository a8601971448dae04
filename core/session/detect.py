"""From tracks to sessions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from touchline.core.clock import DAY_S
from touchline.core.session.declared import on_the_day
from touchline.core.session.known import Known, walked_pitches
from touchline.core.session.match import declared_match, find_matches
from touchline.core.session.session import Session
from touchline.core.session.squad import Squad
from touchline.core.session.teams import split_teams
from touchline.core.session.training import LONGEST_IDLE_S, training
from touchline.core.session.visits import find_visits
from touchline.core.span import covered, total_s
from touchline.core.tracks.track import Track

BENCH_M = 15
MOST_IN_A_SIDE, FEWEST_IN_TWO_SIDES = 11.5, 6


def find_sessions(tracks: Sequence[Track], known: Known) -> list[Session]:
    """Every match and training session in the tracks, in order of time."""
    known = replace(known, pitches=(*walked_pitches(tracks), *known.pitches))
    return sessions_at(find_visits(tracks), known)


def sessions_at(visits: Iterable[Squad], known: Known) -> list[Session]:
    sessions = [session for visit in visits for session in _sessions(visit, known)]
    return sorted(sessions, key=lambda session: session.span.start_s)


def _sessions(visit: Squad, known: Known) -> Iterator[Session]:
    teams = [side for team in split_teams(visit) for side in _sides(team, known)]
    if not any(matches for _, matches in teams):
        teams = [(visit, [])]  # groups at different stations are one training session
    for team, matches in teams:
        yield from map(with_those_present, matches)
        if not matches:
            yield training(team, known)


def _sides(team: Squad, known: Known) -> list[tuple[Squad, list[Session]]]:
    """A team with its matches, or two if it turns out to be both sides of a match."""
    matches = _matches(team, known)
    doubtful = (
        any(map(_too_many_for_one_side, matches)) if matches else len(team.tracks) >= FEWEST_IN_TWO_SIDES
    )
    if doubtful:
        from touchline.core.session.rivals import rival_of, split_rivals

        rivals = [(side, _matches(side, known)) for side in split_rivals(team)]
        if rivals and any(rival_of(ours, rivals[1][1]) for ours in rivals[0][1]):
            return rivals
    return [(team, matches)]


def _too_many_for_one_side(match: Session) -> bool:
    played_s = total_s(stint for appearance in match.appearances for stint in appearance.stints)
    return played_s > MOST_IN_A_SIDE * total_s(match.periods)


def _matches(team: Squad, known: Known) -> list[Session]:
    declared = list(known.periods)
    if declared and (not team.tracks[0].dated or declared[0].start_s < 2 * DAY_S):
        declared = [on_the_day(period, declared[0], team.time_s[len(team) // 2]) for period in declared]
    declared = [period for period in declared if period.overlap_s(team.span(0, len(team)))]
    if team.running[covered(declared, team.time_s)].any():
        return [declared_match(team, declared, known)]
    return find_matches(team, known)


def with_those_present(match: Session) -> Session:
    """Leave out vests that were switched off throughout this match, or lay on a charger in the clubhouse."""
    around, pitch = match.span.padded(LONGEST_IDLE_S), match.pitch
    present = []
    for appearance in match.appearances:
        track = appearance.track.between(around.start_s, around.end_s)
        depth_m = pitch.depth_m(
            pitch.locate(pitch.centre.to_metres(track.lat_deg, track.lon_deg), pitch.centre)
        )
        by_the_pitch = (depth_m > -BENCH_M) & covered([match.span], track.time_s)
        if appearance.stints or track.step_s[by_the_pitch].sum() > match.span.duration_s / 3:
            present.append(replace(appearance, track=track))
    return replace(match, appearances=tuple(present) or match.appearances)
