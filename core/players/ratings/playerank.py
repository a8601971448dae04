"""PlayeRank (Pappalardo et al., 2019): a rating for each outfield player in each match, from its events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from touchline.core.arrays import Floats, Ints
from touchline.core.errors import TouchlineError
from touchline.core.events import Events
from touchline.core.players.ratings.rating import Reason, line_of
from touchline.core.players.ratings.roles import EVENT_ROLES, Role, detect_roles
from touchline.core.players.ratings.vectors import COLUMNS, FEATURES, performances_of
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.wyscout import each_event_file
from touchline.models.runner import load

GOAL_WEIGHT = 0.1
MOST_GOALS = 4
"""By one player in a match of the training data."""
NOTICEABLE = 0.01
THEMES = tuple(dict.fromkeys(count.theme for count, _ in COLUMNS))


@dataclass(frozen=True)
class Performance:
    """One player in one match, with the file's own ids."""

    match: int
    team: int
    player: int
    rating: float
    roles: tuple[Role, ...]
    """Her own first; more than one makes a hybrid. Empty if none of her events has a place."""
    goals: int
    events: int
    line: str


@dataclass(frozen=True)
class Rated:
    performances: tuple[Performance, ...]
    """Matches in the order in which they were played."""
    names: Mapping[int, str]
    """Of players, where a file gives them."""
    failures: tuple[UnreadableFile, ...]


def rate_paths(paths: Iterable[Path], goal_weight: float = GOAL_WEIGHT) -> Rated:
    """Files and folders of Wyscout events. One unusable file never stops the others.

    An event that is in several files counts once, so a match may be given twice, or in parts.
    """
    parts, names, failures = list[Events](), dict[int, str](), list[UnreadableFile]()
    seen: dict[int, Ints] = {}
    for _, found in each_event_file(paths):
        if isinstance(found, UnreadableFile):
            failures.append(found)
            continue
        names |= found.names
        if found.events:
            parts.append(_unseen(found.events, seen))
    if not parts:
        raise TouchlineError(
            "\n".join(map(str, failures))
            or "No match events were found. Give Wyscout's JSON or Parquet files."
        )
    events = Events.joined(parts)
    parts.clear()
    return Rated(rate_events(events, goal_weight), names, tuple(failures))


def rate_events(events: Events, goal_weight: float = GOAL_WEIGHT) -> tuple[Performance, ...]:
    """The scale is that of training, so a rating does not depend on which others are rated with it."""
    if not 0 <= goal_weight <= 1:
        raise TouchlineError(f"The goal weight is {goal_weight}. Give a number from 0 to 1.")
    done = performances_of(events)
    if not len(done.match):
        return ()
    ratings = with_goals(load("playerank")(done.vectors)[:, 0], done.goals, goal_weight)
    for_goals = with_goals(np.zeros(len(ratings)), done.goals, goal_weight)
    by_theme = np.array([[count.theme == theme for theme in THEMES] for count, _ in COLUMNS])
    shares = done.vectors @ (by_theme * (1 - goal_weight) * _weights()[:, None]).astype(np.float32)
    lines = [
        line_of(map(Reason, sizes, (*THEMES, "goals")), NOTICEABLE)
        for sizes in np.column_stack([shares, for_goals]).tolist()
    ]
    roles = [_roles(*hers) for hers in zip(*(one.tolist() for one in detect_roles(done.centre)), strict=True)]
    ids = (column.tolist() for column in (done.match, done.team, done.player, ratings))
    performances = list(map(Performance, *ids, roles, done.goals.tolist(), done.events.tolist(), lines))
    return tuple(performances[row] for row in np.argsort(_dates(events, done.match), kind="stable"))


def with_goals(scaled: Floats, goals: Ints, goal_weight: float = GOAL_WEIGHT) -> Floats:
    """goal_weight x goals / 4 + (1 - goal_weight) x the weighted vector, each cut to 0..1."""
    return np.asarray(
        goal_weight * np.minimum(goals / MOST_GOALS, 1) + (1 - goal_weight) * np.clip(scaled, 0, 1)
    )


def feature_weights() -> dict[str, float]:
    """What one more of each adds to a rating, before the goal weight."""
    return dict(zip(FEATURES, _weights().tolist(), strict=True))


def _weights() -> Floats:
    model = load("playerank")
    return (model(np.eye(len(FEATURES))) - model(np.zeros((1, len(FEATURES)))))[:, 0]


def _roles(own: int, counts_in: list[bool]) -> tuple[Role, ...]:
    clusters = sorted((at for at, counts in enumerate(counts_in) if counts), key=lambda at: at != own)
    return tuple(EVENT_ROLES[at] for at in clusters)


def _dates(events: Events, of_matches: Ints) -> Ints:
    """The files have no dates, but a match's first event id rises with them."""
    matches = np.unique(events.match)
    first_ids = np.full(len(matches), np.iinfo(np.int64).max)
    np.minimum.at(first_ids, np.searchsorted(matches, events.match), events.id)
    return first_ids[np.searchsorted(matches, of_matches)]


def _unseen(events: Events, seen: dict[int, Ints]) -> Events:
    """Adds the events' ids to `seen`, by match."""
    fresh = np.ones(len(events), bool)
    matches, firsts = np.unique(events.match, return_index=True)
    for match, first, stop in zip(matches.tolist(), firsts, [*firsts[1:], None], strict=True):
        ids = events.id[first:stop]
        if match in seen:
            fresh[first:stop] = ~np.isin(ids, seen[match])
        seen[match] = np.append(seen.get(match, ids[:0]), ids)
    return events if fresh.all() else events.take(fresh)
