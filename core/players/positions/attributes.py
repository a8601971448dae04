"""What can be known of a player, as a rating or as a step.

A rating is absolute: a skill out of 100, or a height in centimetres. A step runs from 1 to 5 and compares
her with players of her own age and level, so it means the same for children as for professionals.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from touchline.core.arrays import Floats, mean_where, ratio

SKILLS = {
    "crossing": "Crossing",
    "finishing": "Finishing",
    "heading_accuracy": "Heading",
    "short_passing": "Short passing",
    "volleys": "Volleys",
    "dribbling": "Dribbling",
    "curve": "Bending the ball",
    "fk_accuracy": "Free kicks",
    "long_passing": "Long passing",
    "ball_control": "Ball control",
    "acceleration": "Acceleration",
    "sprint_speed": "Pace",
    "agility": "Agility",
    "reactions": "Reactions",
    "balance": "Balance",
    "shot_power": "Shot power",
    "jumping": "Jumping",
    "stamina": "Stamina",
    "strength": "Strength",
    "long_shots": "Long shots",
    "aggression": "Aggression",
    "interceptions": "Interceptions",
    "positioning": "Attacking runs",
    "vision": "Vision",
    "penalties": "Penalties",
    "composure": "Composure",
    "marking_awareness": "Marking",
    "standing_tackle": "Tackling",
    "sliding_tackle": "Slide tackling",
    "gk_diving": "Keeper's diving",
    "gk_handling": "Keeper's handling",
    "gk_kicking": "Keeper's kicking",
    "gk_positioning": "Keeper's positioning",
    "gk_reflexes": "Goalkeeping",
}
LABELS = SKILLS | {
    "overall": "Overall",
    "potential": "Potential",
    "height_cm": "Height",
    "weight_kg": "Weight",
    "left_foot": "Stronger foot",
    "weak_foot": "Weaker foot",
    "attacking_work_rate": "Attacking work rate",
    "defensive_work_rate": "Defensive work rate",
}
ATTRIBUTES = tuple(LABELS)
"""In the order of the model's input."""

KEEPING = tuple(name for name in SKILLS if name.startswith("gk_"))
BODY = ("height_cm", "weight_kg")
TRAITS = ("left_foot", "weak_foot", "attacking_work_rate", "defensive_work_rate")
"""These have scales of their own, and are always ratings."""
FROM_VEST = ("sprint_speed", "stamina")
ONE_MINUTE_CARD = (
    "gk_reflexes",
    "standing_tackle",
    "vision",
    "crossing",
    "finishing",
    "heading_accuracy",
    "long_passing",
    "positioning",
    "interceptions",
)
"""Goalkeeping, then the skill that adds most to those before it: `python -m tools.positions.card`."""
RANGES = dict.fromkeys(ATTRIBUTES, (0, 100)) | {
    "height_cm": (80, 230),
    "weight_kg": (12, 200),
    "left_foot": (0, 1),
    "weak_foot": (1, 5),
    "attacking_work_rate": (1, 3),
    "defensive_work_rate": (1, 3),
}

LOWEST_STEP, MIDDLE_STEP, HIGHEST_STEP = 1, 3, 5
STEP_SD = 0.7
"""A step's width in standard deviations, which puts about one player in seven at each end."""
STEP_RANGE = (LOWEST_STEP - 1, HIGHEST_STEP + 1)
"""A measured step can lie beyond the five."""
FEWEST_TO_COMPARE = 4

RATING, STEP = 0, 1


@dataclass(frozen=True)
class Card:
    """What is known of one player, by attribute."""

    ratings: Mapping[str, float] = field(default_factory=dict)
    steps: Mapping[str, float] = field(default_factory=dict)

    @property
    def known(self) -> set[str]:
        return {*self.ratings, *self.steps}

    def without(self, names: Container[str]) -> "Card":
        ratings, steps = (
            {name: value for name, value in scale.items() if name not in names}
            for scale in (self.ratings, self.steps)
        )
        return Card(ratings, steps)

    def over(self, other: "Card") -> "Card":
        """This card, with its gaps filled from the other."""
        rest = other.without(self.known)
        return Card({**self.ratings, **rest.ratings}, {**self.steps, **rest.steps})


def places(names: Iterable[str]) -> list[int]:
    return [ATTRIBUTES.index(name) for name in names]


def as_inputs(cards: Iterable[Card]) -> Floats:
    """Player x (rating, step) x attribute, with NaN for what is not known."""
    rows = [
        [[scale.get(name, np.nan) for name in ATTRIBUTES] for scale in (card.ratings, card.steps)]
        for card in cards
    ]
    return np.array(rows, np.float64).reshape(-1, 2, len(ATTRIBUTES))


def steps_in_squad(measured: Floats) -> Floats:
    """Measurements of a squad, along the first axis, as unrounded steps. NaN if too few are measured."""
    known = ~np.isnan(measured)
    apart = measured - mean_where(measured, known, 0)
    spread = np.sqrt(mean_where(apart**2, known, 0))
    steps = MIDDLE_STEP + np.nan_to_num(ratio(apart, STEP_SD * spread.round(9)))
    enough = known & (known.sum(axis=0) >= FEWEST_TO_COMPARE)
    return np.where(enough, steps.clip(*STEP_RANGE), np.nan)


def as_card(inputs: Floats) -> Card:
    """One player's row of `as_inputs`, back again."""
    ratings, steps = (
        {name: value for name, value in zip(ATTRIBUTES, scale, strict=True) if not np.isnan(value)}
        for scale in inputs.tolist()
    )
    return Card(ratings, steps)
