"""What mattered in a session: three sentences, and four figures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from touchline.companion import words
from touchline.core.players.season.shares import available_minutes

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest
    from touchline.core.analysis import PlayerResult
    from touchline.core.load.running import Load

MOST_NAMED = 2
SAME_PACE, SAME_DISTANCE = 0.05, 0.15
"""Smaller differences are within what GPS and an ordinary week give."""
SPELL_S = 300


class Point(NamedTuple):
    topic: str
    sentence: str


class Fact(NamedTuple):
    title: str
    value: str
    detail: str


def what_mattered(digest: Digest) -> tuple[Point, Point, Point]:
    if digest.is_match:
        return (
            Point("Minutes", _minutes(digest)),
            Point("The game", _game(digest)),
            Point("Running", _joined(_fading(digest), _leaders(digest))),
        )
    return (
        Point("Workload", _workload(digest)),
        Point("Drills", _drills(digest)),
        Point("Running", _joined(_leaders(digest))),
    )


def facts(digest: Digest) -> list[Fact]:
    session, players = digest.analysis.session, digest.analysis.players

    def leader(
        title: str, figure: Callable[[Load], float | None], text: Callable[[float | None], str]
    ) -> Fact:
        best = _best(players, figure)
        return (
            Fact(title, text(figure(best.load)), best.name)
            if best
            else Fact(title, text(None), "Not measured")
        )

    length = f"{available_minutes(session):.0f} min"
    least_min = min((round(result.load.minutes) for result in players), default=0)
    least = [result.name for result in players if round(result.load.minutes) == least_min]
    return [
        Fact("Played" if digest.is_match else "Lasted", length, words.count(len(players), "player")),
        leader("Furthest", lambda load: load.distance_m, words.distance),
        leader("Fastest", lambda load: load.top_speed_ms, words.speed),
        Fact("Played least", f"{least_min} min", least[0] if len(least) == 1 else f"{len(least)} players")
        if digest.is_match
        else leader("Most fast running", lambda load: load.fast_distance_m, words.distance),
    ]


def _minutes(digest: Digest) -> str:
    shares = [share for share in digest.shares if share.matches]
    if len(shares) < 2:
        return "It takes two players with a vest, or with minutes entered, to compare their time."
    short, even = [share for share in shares if share.standing == "less"], f"{shares[0].even_minutes:.0f} min"
    if short:
        who = _some([f"{share.name} ({share.minutes:.0f} min)" for share in short])
        today = f"{who} got much less than an even share of {even}"
    elif round(shares[0].minutes) == round(shares[-1].minutes):
        today = f"Everyone recorded played {even}"
    else:
        today = (
            f"Nobody was short of time: all played {shares[0].minutes:.0f} to {shares[-1].minutes:.0f} min"
        )
    behind = [share for share in digest.season if share.matches > 1 and share.standing == "less"]
    if most := max(behind, key=lambda share: share.owed_minutes, default=None):
        return f"{today}; over the season {most.name} is furthest behind, by {most.owed_minutes:.0f} min."
    return f"{today}."


def _game(digest: Digest) -> str:
    ours, theirs = digest.tally("goal")
    result = "won" if ours > theirs else "lost" if ours < theirs else "drew"
    formation = digest.analysis.lineup and digest.analysis.lineup.formation
    seems = [f"played mostly {formation}"] if formation else []
    if digest.story and (possession := digest.story.possession()) is not None:
        seems.append(f"had {words.share(possession)} of the ball")
        lead = np.nan_to_num(digest.story.momentum)
        spells = np.convolve(lead, np.ones(SPELL_S), "valid")
        if len(lead) >= 3 * SPELL_S and spells.max() > 0:
            first = round(int(spells.argmax()) / 60)
            seems.append(f"been at our best in minutes {first + 1} to {first + SPELL_S // 60}")
    tagged = f"By the tags we {result} {words.score(ours, theirs)}" if ours or theirs else ""
    if not seems:
        return f"{tagged or 'Too few vests, or too little play, to read the game'}."
    return _joined(tagged, f"{'we' if tagged else 'We'} seem to have {words.listed(seems)}")


def _fading(digest: Digest) -> str:
    paces = [(one.name.lower(), one.distance_m_per_min) for one in digest.periods if one.distance_m_per_min]
    if len(paces) < 2:
        return ""
    (first, first_pace), (last, last_pace) = paces[0], paces[-1]
    change = last_pace / first_pace - 1
    if abs(change) < SAME_PACE:
        return "The team kept its pace to the end"
    way = "rose" if change > 0 else "fell"
    return f"The team's pace {way} {abs(change):.0%} from {_the(first)} to {_the(last)}"


def _leaders(digest: Digest) -> str:
    players = digest.analysis.players
    furthest = _best(players, lambda load: load.distance_m)
    fastest = _best(players, lambda load: load.top_speed_ms)
    if not (furthest and fastest):
        return ""
    speed = words.speed(fastest.load.top_speed_ms)
    if len(players) == 1:
        sprints = words.count(fastest.load.sprints or 0, "sprint")
        return f"{fastest.name} reached {speed}" + f", and made {sprints}" * bool(fastest.load.sprints)
    far = f"{furthest.name} ran furthest ({words.distance(furthest.load.distance_m)})"
    if bests := [result.name for result in players if digest.is_fastest_yet(result)]:
        return f"{_some(bests)} set a personal best for top speed"
    return f"{far} and {f'{fastest.name} ' * (fastest is not furthest)}was fastest ({speed})"


def _workload(digest: Digest) -> str:
    ran = [result.load for result in digest.analysis.players if result.load.distance_m]
    if not ran:
        return "No running was measured."
    distance = words.distance(median(load.distance_m or 0 for load in ran))
    who = f"The {len(ran)} players typically" if len(ran) > 1 else "One player"
    done = f"{who} ran {distance} in {median(load.minutes for load in ran):.0f} min"
    if (ratio := digest.distance_against_usual()) is None:
        return f"{done}."
    if abs(ratio - 1) < SAME_DISTANCE:
        return f"{done}, about as far as usual."
    return f"{done}, {abs(ratio - 1):.0%} {'further' if ratio > 1 else 'less'} than usual."


def _drills(digest: Digest) -> str:
    drills = sorted(
        (one for one in digest.periods if one.distance_m_per_min), key=lambda one: one.distance_m_per_min or 0
    )
    if not drills:
        return "No separate drills were found."
    easiest, hardest = drills[0], drills[-1]
    pace = f"{words.figure(hardest.distance_m_per_min)} metres a minute"
    if easiest is hardest:
        return f"It was one spell of work, {digest.times(hardest.span)}, at {pace}."
    return (
        f"{hardest.name} ({digest.times(hardest.span)}) was the hardest of {len(drills)}, at {pace}, "
        f"and {easiest.name.lower()} the lightest, at {words.figure(easiest.distance_m_per_min)}."
    )


def _joined(*clauses: str) -> str:
    return f"{'; '.join(filter(None, clauses)) or 'The signal was too poor to measure running'}."


def _best(players: Sequence[PlayerResult], figure: Callable[[Load], float | None]) -> PlayerResult | None:
    return max(
        (one for one in players if figure(one.load)), key=lambda one: figure(one.load) or 0, default=None
    )


def _some(names: Sequence[str]) -> str:
    return words.some(names, MOST_NAMED, "others")


def _the(period: str) -> str:
    return period if period[-1].isdigit() else f"the {period}"
