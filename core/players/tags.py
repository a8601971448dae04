"""What somebody saw and tapped in, and where on the pitch it happened."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from touchline.core.arrays import NOWHERE

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.session.wearers import Player

Outcome = Literal["goal_for", "goal_against", "chance_for", "chance_against"]

LATE_S = 60
"""A tag this close to a period belongs to it: whistles are estimated, and fingers are late."""
GOAL_LATE_S = 180
"""A goal is often tapped in after the whistle, and must still be in the score."""
NEAREST_FIX_S = 5
SAME_ATTACK_S = 15


@dataclass(frozen=True)
class Event:
    key: str
    name: str
    hint: str
    outcome: Outcome | None = None
    """What it also means for the team."""


PLAYER_EVENTS = (
    Event("goal", "Goal", "It counts as a goal for us, and needs no shot as well.", "goal_for"),
    Event("on_target", "Shot on target", "Saved by the keeper.", "chance_for"),
    Event("off_target", "Shot missed", "Wide, over or blocked.", "chance_for"),
    Event("set_up", "Set up a shot", "A pass that led straight to a shot or a goal."),
    Event("good_pass", "Good pass", "Forward, past opponents, and it reached a team-mate."),
    Event("dribble", "Beat a player", "Took someone on and kept the ball."),
    Event("won_ball", "Won the ball", "A tackle or an interception."),
    Event("clearance", "Cleared", "Got the ball away from danger."),
    Event("lost_ball", "Lost the ball", "Tackled, or gave it straight to an opponent."),
    Event("foul", "Foul", "Gave a free kick away."),
    Event("save", "Save", "The keeper stopped a shot.", "chance_against"),
)
TEAM_EVENTS = (
    Event("goal_for", "Goal for", "We scored.", "goal_for"),
    Event("goal_against", "Goal against", "They scored.", "goal_against"),
    Event("chance_for", "Chance for", "We could have scored.", "chance_for"),
    Event("chance_against", "Chance against", "They could have scored.", "chance_against"),
)
EVENTS = {event.key: event for event in (*PLAYER_EVENTS, *TEAM_EVENTS)}


@dataclass(frozen=True)
class Tag:
    time_s: float
    event: str
    """A key of `EVENTS`."""
    player: Player | None = None
    vest: str | None = None
    """Stands for the player, if the tag was made before anyone said who wore it."""
    team_id: int | None = None
    """Whose goal or chance it is, where that is known."""
    id: int | None = None
    """Given when it is stored."""
    computer_s: float | None = None
    """For a live tag, what the computer's clock said."""


@dataclass(frozen=True)
class PlacedTag:
    tag: Tag
    frame: int
    """The nearest of the analysis's frames."""
    column: int | None
    """Who, as an index into the analysis's players. None for the team, or a player who is not among them."""
    name: str
    """Of the player or the vest; empty for the team."""
    place_m: complex
    """x + iy as in `Frames`. NaN without a vest on the pitch."""


def place_tags(analysis: Analysis, tags: Iterable[Tag]) -> tuple[PlacedTag, ...]:
    """Those that belong to this session, in time order."""
    frames = analysis.frames
    tags = sorted(tags, key=lambda tag: tag.time_s) if len(frames.time_s) else []
    others = _other_teams(analysis, tags)
    placed = []
    for tag in tags:
        frame, column = _frame_of(analysis, tag), _column(analysis, tag)
        team_id = tag.player.team_id if tag.player else tag.team_id
        elsewhere = column is None and (team_id in others or (tag.vest and not tag.player))
        if frame is None or elsewhere:
            continue
        name = analysis.players[column].name if column is not None else tag.player.name if tag.player else ""
        placed.append(PlacedTag(tag, frame, column, name, _place_m(analysis, column, frame, tag.time_s)))
    return tuple(placed)


def frame_at(analysis: Analysis, time_s: float) -> int | None:
    """The nearest frame, or None for a time well outside play."""
    times_s = analysis.frames.time_s
    first = max(int(np.searchsorted(times_s, time_s)) - 1, 0)
    gaps_s = np.abs(times_s[first : first + 2] - time_s)
    return first + int(gaps_s.argmin()) if len(gaps_s) and gaps_s.min() <= LATE_S else None


def outcomes(tags: Iterable[Tag]) -> list[tuple[Outcome, Tag]]:
    """Goals and chances in time order. One attack is one of them, however many of its touches were tagged."""
    found: dict[str, list[tuple[Outcome, Tag]]] = {"for": [], "against": []}
    for tag in sorted(tags, key=lambda tag: tag.time_s):
        if outcome := EVENTS[tag.event].outcome:
            kind, side = outcome.split("_")
            earlier = found[side]
            if not earlier or tag.time_s - earlier[-1][1].time_s > SAME_ATTACK_S:
                earlier.append((outcome, tag))
            elif kind == "goal" and earlier[-1][0] != outcome:
                earlier[-1] = outcome, tag
    return sorted([*found["for"], *found["against"]], key=lambda pair: pair[1].time_s)


def score(tags: Iterable[Tag]) -> tuple[int, int]:
    """Goals for and against."""
    found = [outcome for outcome, _ in outcomes(tags)]
    return found.count("goal_for"), found.count("goal_against")


def column_of_vest(analysis: Analysis, vest: str, time_s: float) -> int | None:
    """Of those who wore it, the one who was playing then, or nearest to then."""
    players = analysis.players

    def away_s(column: int) -> float:
        stints = players[column].stints
        return min((max(one.start_s - time_s, time_s - one.end_s) for one in stints), default=np.inf)

    return min((at for at, one in enumerate(players) if vest in one.vests), key=away_s, default=None)


def _frame_of(analysis: Analysis, tag: Tag) -> int | None:
    frame, times_s = frame_at(analysis, tag.time_s), analysis.frames.time_s
    if frame is None and EVENTS[tag.event].outcome in ("goal_for", "goal_against"):
        last = int(np.searchsorted(times_s, tag.time_s)) - 1
        return last if last >= 0 and tag.time_s - times_s[last] <= GOAL_LATE_S else None
    return frame


def _other_teams(analysis: Analysis, tags: Sequence[Tag]) -> set[int]:
    """Those surely playing elsewhere. Live goals alone may mean only that the pad had the wrong team."""
    ours = {result.player.team_id for result in analysis.players if result.player}
    seen = {tag.player.team_id for tag in tags if tag.player}
    seen |= {tag.team_id for tag in tags if tag.team_id and tag.computer_s is None}
    return seen - ours if ours else set()


def _column(analysis: Analysis, tag: Tag) -> int | None:
    if tag.player:
        return next((at for at, one in enumerate(analysis.players) if one.player == tag.player), None)
    return column_of_vest(analysis, tag.vest, tag.time_s) if tag.vest else None


def _place_m(analysis: Analysis, column: int | None, frame: int, time_s: float) -> complex:
    frames = analysis.frames
    if column is None or column >= len(frames.names):
        return NOWHERE
    near = slice(max(frame - NEAREST_FIX_S, 0), frame + NEAREST_FIX_S + 1)
    xy_m = frames.xy_m[near, column]
    gaps_s = np.where(np.isnan(xy_m[:, 0]), np.inf, np.abs(frames.time_s[near] - time_s))
    return complex(*xy_m[gaps_s.argmin()]) if gaps_s.min() <= NEAREST_FIX_S else NOWHERE
