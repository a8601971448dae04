"""A player's form in each kind of rating. The kinds are on different footings, so they are never mixed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from touchline.core.players.ratings.form import form
from touchline.core.players.ratings.rating import PastRating

Source = Literal["tags", "match", "training"]
"""Tagged matches, or her movement in either kind of session."""


@dataclass(frozen=True)
class Form:
    source: Source
    ratings: Sequence[float]
    """From 0 to 1, oldest first."""
    now: float


def forms_of(history: Sequence[PastRating]) -> list[Form]:
    series: dict[Source, list[float]] = {"tags": [], "match": [], "training": []}
    for past in history:
        if past.match:
            series["tags"].append(past.match.value)
        if past.movement:
            series[past.kind].append(past.movement.value)
    return [Form(source, ratings, float(form(ratings)[-1])) for source, ratings in series.items() if ratings]
