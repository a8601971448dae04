"""The three facts of a break, in words that can be read at a glance."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from touchline.companion import words

if TYPE_CHECKING:
    from touchline.core.library.half_time import HalfTime
    from touchline.core.players.half_time import BreakFigures

FACTS = 3
MOST_NAMED = 10
CLEAR_CHANGE, CLEAR_LEAN = 0.12, 0.62
"""Less than these comes and goes with the run of play."""


class Fact(NamedTuple):
    figure: str
    meaning: str


def three_facts(figures: BreakFigures) -> list[Fact]:
    """Or none."""
    facts = list(_facts(figures))[:FACTS]
    return facts if len(facts) == FACTS else []


def caveats(half: HalfTime) -> list[str]:
    lines = []
    for reached, cause in ((False, "Not reached, so left out"), (True, "Recorded nothing of this match")):
        some = (one for one in half.left_out if one.reached == reached)
        if vests := [f"{one.label} ({one.player.name})" if one.player else one.label for one in some]:
            lines.append(f"{cause}: {words.some(vests, MOST_NAMED)}.")
    if guess := half.guess:
        source = f"as on {words.day(guess.last_time_s)}" if guess.last_time_s else "from the hand-out list"
        lines.append(
            f"Names{f' of {half.team}' if half.team else ''} are {source}, and not confirmed for today."
        )
    if half.figures.rough:
        lines.append("With so few vests, minutes are rough.")
    return lines


def _facts(figures: BreakFigures) -> Iterator[Fact]:
    """What a coach can act on comes first."""
    if any(figures.chances):
        ours, theirs = figures.chances
        yield Fact(f"{ours} v {theirs}", "our chances against theirs, as tagged")
    if (share := figures.in_their_half) is not None:
        yield Fact(
            words.share(max(share, 1 - share)),
            f"of the time spent in {'their' if share > 0.5 else 'our'} half",
        )
    if (change := figures.running_change) is not None and abs(change) >= CLEAR_CHANGE:
        yield Fact(
            words.share(abs(change)),
            f"{'more' if change > 0 else 'less'} running in the last {figures.trend_minutes:.0f} minutes "
            "than in the first",
        )
    if (left := figures.to_the_left) is not None and max(left, 1 - left) >= CLEAR_LEAN:
        yield Fact(
            words.share(max(left, 1 - left)), f"of the time spent on our {'left' if left > 0.5 else 'right'}"
        )
    if figures.length_m is not None:
        yield Fact(f"{figures.length_m:.0f} m", "from our deepest player to our highest")
    if (furthest := figures.furthest) and furthest.load.distance_m:
        yield Fact(f"{furthest.load.distance_m / 1000:.1f} km", f"the most running: {furthest.name}")
    if (fastest := figures.fastest) and fastest.load.top_speed_ms:
        yield Fact(words.speed(fastest.load.top_speed_ms), f"the top speed: {fastest.name}")
    if figures.distance_m_per_min:
        yield Fact(f"{figures.distance_m_per_min:.0f} m", "covered by a player in a minute")
