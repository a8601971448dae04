"""Putting a match together from its play, pitch, periods and stints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.core.arrays import Ints, joined_runs, mask_of, runs
from touchline.core.session.drills import find_drills
from touchline.core.session.known import Known
from touchline.core.session.periods import SHORTEST_PERIOD_S, attack_signs, find_periods
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import LONGEST_BREAK_S, Play, declared_play, find_play
from touchline.core.session.session import Appearance, Period, Session
from touchline.core.session.squad import Squad
from touchline.core.session.stints import on_pitch
from touchline.core.session.survey import survey
from touchline.core.session.whistles import KickOff, find_kick_offs
from touchline.core.span import Span, apart_from, covered, hull, inside, merged, total_s, within

SHORTEST_MATCH_S = 6 * 60
SURE_PERIOD_S = 25 * 60
"""Unbroken match play for this long needs no kick-off to prove it."""
LEAST_LIVE_SHARE = 0.3
LEAST_ROOM_M2 = 160
"""For each vest in play. Five-a-side gives 250; a warm-up, or a game with both teams in vests, gives less."""
LONGEST_LULL_S = 120
"""In what was taken for training, a longer rest is a break between periods."""
LEAST_SHARE_OF_RUNNING = 0.35
"""With less, it is the game at the end of training."""


def find_matches(squad: Squad, known: Known) -> list[Session]:
    matches = sorted(_candidates(squad, known), key=lambda match: match.span.start_s)
    if not matches:
        return []
    running = squad.running.sum(axis=1)
    in_matches = running[covered([match.span for match in matches], squad.time_s)].sum()
    afterwards = running[squad.time_s > matches[-1].span.end_s].sum()
    one_drill_of_many = (
        total_s(match.span for match in matches) < SURE_PERIOD_S and afterwards > in_matches / 2
    )
    return [] if one_drill_of_many or in_matches < LEAST_SHARE_OF_RUNNING * running.sum() else matches


def declared_match(squad: Squad, spans: Sequence[Span], known: Known) -> Session:
    """The match that has the periods which the coach gave."""
    play = declared_play(squad, covered(spans, squad.time_s))
    pitch = _known_or(survey(squad, play), squad, play, known)
    return _match(squad, pitch, play, spans, find_kick_offs(squad, pitch, play))


def certain_match(squad: Squad, found: Sequence[Session], known: Known) -> Session:
    """The one match that the coach says the squad played, from any that were found in its time."""
    found = sorted(found or _candidates(squad, known), key=lambda match: match.span.start_s)
    if not found:
        drills = merged(drill.padded(LONGEST_LULL_S / 2) for drill in find_drills(squad))
        spells = (drill.padded(-LONGEST_LULL_S / 2) for drill in drills)
        long = [spell for spell in spells if spell.duration_s >= SHORTEST_PERIOD_S]
        return declared_match(squad, long or [squad.span(0, len(squad))], known)
    stints: dict[str, list[Span]] = {track.key: [] for track in squad.tracks}
    for appearance in (appearance for match in found for appearance in match.appearances):
        stints.get(appearance.track.key, []).extend(appearance.stints)
    periods = joined_periods(period for match in found for period in match.periods)
    pitch = max(found, key=lambda match: total_s(match.periods)).pitch
    appearances = tuple(Appearance(track, tuple(merged(stints[track.key]))) for track in squad.tracks)
    return Session("match", hull(periods), pitch, periods, appearances)


def joined_periods(periods: Iterable[Period]) -> tuple[Period, ...]:
    """In order, with any that overlap made one."""
    periods = list(periods)
    return tuple(max(periods, key=span.overlap_s).moved_to(span) for span in merged(periods))


def retimed(match: Session, squad: Squad, periods: Sequence[Period]) -> Session:
    """With these periods instead. Stints are looked for only in added time, so no others move."""
    added = apart_from(periods, match.periods)
    undirected = any(period.attack_bearing_deg is None for period in periods)
    more: Sequence[Sequence[Span]] = [()] * len(squad.tracks)
    if added or undirected:
        play = declared_play(squad, covered(periods, squad.time_s))
        grown = [period for period in periods if within(added, period)]
        more = [apart_from(own, match.periods) for own in _stints(squad, match.pitch, play, grown)]
        if undirected:
            guesses = _directed(squad, match.pitch, play, periods, find_kick_offs(squad, match.pitch, play))
            periods = [
                guess if period.attack_bearing_deg is None else period
                for period, guess in zip(periods, guesses, strict=True)
            ]
    appearances = tuple(
        replace(one, stints=inside(merged([*one.stints, *new]), periods))
        for one, new in zip(match.appearances, more, strict=True)
    )
    return Session("match", hull(periods), match.pitch, tuple(periods), appearances)


def _plays(squad: Squad) -> list[tuple[Play, Pitch]]:
    """Each stretch of match play, with the pitch as measured from it."""
    found: list[tuple[Play, Pitch]] = []
    searchable = np.ones(len(squad), dtype=bool)
    while play := find_play(squad, searchable):
        searchable[max(0, play.passages[0, 0] - 120) : play.passages[-1, 1] + 120] = False
        measured = survey(squad, play)
        if not _like_a_pitch(measured, play):
            continue
        # With few vests, or a change of tactics, one half may look quite unlike the other.
        for index, (other, pitch) in enumerate(found):
            whole = replace(other, live=other.live | play.live)
            same_ground = abs(measured.centre.offset_of(pitch.centre)) < 0.3 * pitch.length_m
            same_size = 0.8 < measured.length_m / pitch.length_m < 1.25
            if same_ground and same_size and len(joined_runs(whole.live, LONGEST_BREAK_S)) == 1:
                found[index] = whole, survey(squad, whole)
                break
        else:
            found.append((play, measured))
    return found


def _candidates(squad: Squad, known: Known) -> Iterator[Session]:
    for play, measured in _plays(squad):
        pitch = _known_or(measured, squad, play, known)
        inside = pitch.depth_m(pitch.locate(squad.places_m, squad.origin)) > -2
        play = replace(play, live=play.live & ((squad.busy & inside).sum(axis=1) >= play.players / 2))
        if not play.live.any():
            continue
        kick_offs = find_kick_offs(squad, pitch, play)
        periods = find_periods(squad, pitch, play, kick_offs)
        if _is_match(play, periods, kick_offs):
            yield _match(squad, pitch, play, [squad.span(*rows) for rows in periods], kick_offs)


def _like_a_pitch(measured: Pitch, play: Play) -> bool:
    roomy = measured.length_m * measured.width_m / play.players > LEAST_ROOM_M2
    return roomy and 1.05 < measured.length_m / measured.width_m < 2.2


def _is_match(play: Play, periods: Ints, kick_offs: Sequence[KickOff]) -> bool:
    if not len(periods) or play.live[mask_of(periods, len(play.live))].mean() < LEAST_LIVE_SHARE:
        return False
    lengths_s = periods[:, 1] - periods[:, 0]
    kicked_off = np.isin(periods[:, 0], [kick_off.row for kick_off in kick_offs])
    proven = kicked_off | (lengths_s >= SURE_PERIOD_S)
    return bool(lengths_s[proven].sum() >= max(SHORTEST_MATCH_S, 0.4 * lengths_s.sum()))


def _known_or(measured: Pitch, squad: Squad, play: Play, known: Known) -> Pitch:
    span = squad.span(play.passages[0, 0], play.passages[-1, 1])
    return known.given_for(squad, span) or known.better_than(measured) or measured


def _match(
    squad: Squad, pitch: Pitch, play: Play, spans: Sequence[Span], kick_offs: Sequence[KickOff]
) -> Session:
    periods = _directed(squad, pitch, play, spans, kick_offs)
    appearances = tuple(map(Appearance, squad.tracks, _stints(squad, pitch, play, spans)))
    return Session("match", hull(periods), pitch, periods, appearances)


def _directed(
    squad: Squad, pitch: Pitch, play: Play, spans: Sequence[Span], kick_offs: Sequence[KickOff]
) -> tuple[Period, ...]:
    signs = attack_signs(squad, pitch, play, squad.rows(spans), kick_offs)
    return tuple(
        Period(span.start_s, span.end_s, (pitch.bearing_deg + (0 if sign > 0 else 180)) % 360)
        for span, sign in zip(spans, signs, strict=True)
    )


def _stints(squad: Squad, pitch: Pitch, play: Play, spans: Sequence[Span]) -> list[tuple[Span, ...]]:
    """For each vest."""
    on = [
        (start, on_pitch(squad.during(start, stop), pitch, play.during(start, stop)))
        for start, stop in squad.rows(spans)
        if stop > start
    ]
    return [
        tuple(squad.span(*stint) for start, part in on for stint in start + runs(part[:, vest]))
        for vest in range(len(squad.tracks))
    ]
