"""Everyone's ratings in one session. They are estimates, and for the coach."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from touchline.core.analysis import Analysis
from touchline.core.arrays import Floats
from touchline.core.players.ratings.movement import Movement, measure_movement, rate_movement
from touchline.core.players.ratings.rating import LEAST_MINUTES, Rating
from touchline.core.players.ratings.tagged import (
    IN_GOAL,
    KINDS,
    PLACES,
    SAVE,
    Tally,
    count_tags,
    lengths_to_goal,
    rate_tally,
)
from touchline.core.players.tags import Tag, place_tags
from touchline.core.session.wearers import Player
from touchline.core.tactics.labels import KEEPER
from touchline.core.value.vest.story import Story, tell_story


@dataclass(frozen=True)
class PlayerRatings:
    name: str
    player: Player | None
    match: Rating | None
    """From tags."""
    movement: Rating | None
    """From her vest. It is on another footing than `match`, so the two never share a series."""
    record: Movement | None
    """What later sessions need of this one."""
    tags: Mapping[str, int]
    """How many she has of each event."""


def rate_session(
    analysis: Analysis,
    tags: Iterable[Tag] = (),
    history: Mapping[int, Sequence[Movement]] = MappingProxyType({}),
    story: Story | None = None,
) -> tuple[PlayerRatings, ...]:
    """In the order of the analysis's players. `history` is by player id, oldest first.

    Pass the match's story if it has been told already.
    """
    tally = _tally(analysis, tags)
    counts = count_tags(tally)
    played = (tally.minutes.sum(axis=1) >= LEAST_MINUTES) | counts.any(axis=1)
    shared = len(tally.kind) and played.sum() > 1 and analysis.session.kind == "match"
    from_tags = rate_tally(tally) if shared else None
    records = measure_movement(analysis, story or tell_story(analysis))
    return tuple(
        PlayerRatings(
            result.name,
            result.player,
            from_tags[column] if from_tags and played[column] else None,
            rate_movement(record, history.get(result.player.id, ()) if result.player else ())
            if record
            else None,
            record,
            {key: count for key, count in zip(KINDS, counts[column].tolist(), strict=True) if count},
        )
        for column, (result, record) in enumerate(zip(analysis.players, records, strict=True))
    )


def _tally(analysis: Analysis, tags: Iterable[Tag]) -> Tally:
    placed = [one for one in place_tags(analysis, tags) if one.column is not None and one.tag.event in KINDS]
    kind = np.array([KINDS.index(one.tag.event) for one in placed], np.int64)
    player = np.array([one.column for one in placed], np.int64)
    to_goal = lengths_to_goal(np.array([one.place_m for one in placed], complex), analysis.frames.length_m)
    minutes = [
        _minutes(analysis, column, kind[player == column].tolist()) for column in range(len(analysis.players))
    ]
    return Tally(kind, player, to_goal, np.reshape(minutes, (-1, len(PLACES))))


def _minutes(analysis: Analysis, column: int, her_tags: Sequence[int]) -> Floats:
    """In each of `PLACES`."""
    result, lineup = analysis.players[column], analysis.lineup
    anywhere = (np.arange(len(PLACES)) != IN_GOAL) / (len(PLACES) - 1)
    shares = anywhere
    if lineup and column < len(analysis.frames.names):
        places = np.where(lineup.role[:, column] == KEEPER, IN_GOAL, lineup.line[:, column])
        if len(places := places[places >= 0]):
            shares = np.bincount(places, minlength=len(PLACES)) / len(places)
    minutes = shares * (result.load.minutes - result.minutes_by_hand)
    # Minutes by hand are mostly a spell in goal. With no vest and no tag, nothing at all is known of them.
    if SAVE in her_tags or result.vests:
        minutes[IN_GOAL] += result.minutes_by_hand
    elif her_tags:
        minutes += anywhere * result.minutes_by_hand
    # A tag shows that she played, whatever her vest says.
    return np.asarray(minutes + anywhere * max(LEAST_MINUTES - minutes.sum(), 0) * bool(her_tags))
