"""Where one season ends and the next begins. It follows the team's own breaks, so it needs no calendar."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from touchline.core.clock import DAY_S, to_local
from touchline.core.span import Span

CLOSING_BREAK_WEEKS = 10
YEAR_S = 365 * DAY_S


@dataclass(frozen=True)
class Season:
    span: Span
    """Up to the next season, with no end for the newest and no start for the oldest."""
    name: str


def find_seasons(starts_s: Sequence[float], match_starts_s: Sequence[float]) -> list[Season]:
    """Newest first, from the rising start times of all of a team's sessions, and of its matches.

    A season ends at a long break. One that would pass a year ends instead in the longest time without a match
    in its second half, at the longest break there.
    """
    firsts = [0] if starts_s else []
    for place in range(1, len(starts_s)):
        if starts_s[place] - starts_s[place - 1] >= CLOSING_BREAK_WEEKS * 7 * DAY_S:
            firsts.append(place)
        elif starts_s[place] - starts_s[firsts[-1]] > YEAR_S:
            firsts.append(_quietest(starts_s, match_starts_s, firsts[-1], place))
    # A day's grace, so that a session stays in its season when a late log moves its start.
    edges_s = [-inf, *(max(starts_s[at] - DAY_S, starts_s[at - 1] + 1) for at in firsts[1:]), inf]
    return [
        Season(Span(*edges_s[number : number + 2]), _months(starts_s[first], starts_s[following - 1]))
        for number, (first, following) in enumerate(zip(firsts, [*firsts[1:], len(starts_s)], strict=False))
    ][::-1]


def _quietest(starts_s: Sequence[float], match_starts_s: Sequence[float], first: int, last: int) -> int:
    """Only sessions up to `last` are looked at, so a season that has ended never changes."""
    edges_s = [starts_s[first], *(at for at in match_starts_s if starts_s[first] < at < starts_s[last])]
    edges_s.append(starts_s[last])

    def quiet_days(place: int) -> tuple[int, int, int]:
        following = bisect_left(edges_s, starts_s[place])
        without_match_s = edges_s[following] - edges_s[following - 1]
        return round(without_match_s / DAY_S), round((starts_s[place] - starts_s[place - 1]) / DAY_S), place

    late = (at for at in range(first + 1, last + 1) if starts_s[at] - starts_s[first] > YEAR_S / 2)
    return max(late, key=quiet_days)


def _months(first_s: float, last_s: float) -> str:
    first, last = (to_local(time_s) for time_s in (first_s, last_s))
    if first.year != last.year:
        return f"{first:%b %Y} \N{EN DASH} {last:%b %Y}"
    return f"{last:%b %Y}" if first.month == last.month else f"{first:%b} \N{EN DASH} {last:%b %Y}"
