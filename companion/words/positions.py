"""Suited positions in words."""

from collections.abc import Iterable, Sequence

from touchline.companion import words
from touchline.core.players.positions.attributes import BODY, HIGHEST_STEP, LABELS, LOWEST_STEP, TRAITS, Card
from touchline.core.players.positions.estimate import Suitability
from touchline.core.players.positions.likeness import Axis
from touchline.core.tactics.labels import ROLE_NAMES

SURENESS = {"clear": "Clear", "likely": "Likely", "open": "Open"}
_WORK_RATES = ("low", "medium", "high")


def suits_sentence(suitability: Suitability) -> str:
    suited = with_chances((ROLE_NAMES[one], suitability.probabilities[one]) for one in suitability.positions)
    if suitability.sureness == "open":
        return f"No position stands out. Closest: {words.listed(suited)}, an estimate."
    return f"Suits {words.listed(suited)}, an estimate."


def with_chances(pairs: Iterable[tuple[str, float]]) -> list[str]:
    return [f"{name} ({words.chance(probability)})" for name, probability in pairs]


def named(positions: Sequence[str]) -> str:
    return words.listed([ROLE_NAMES[position] for position in positions])


def range_sentence(suitability: Suitability, position: str) -> str:
    low, high = map(words.chance, suitability.range(position))
    return f"With every skill rated, it would probably be from {low} to {high}." if low != high else ""


def value_of(card: Card, name: str) -> str:
    if name in card.steps:
        return f"{min(max(round(card.steps[name]), LOWEST_STEP), HIGHEST_STEP)} of {HIGHEST_STEP}"
    rating = card.ratings[name]
    if name == "left_foot":
        return "left" if rating else "right"
    if name.endswith("work_rate"):
        return _WORK_RATES[round(rating) - 1]
    if name in BODY:
        return f"{rating:.0f} {name[-2:]}"
    return f"{rating:.0f} of {HIGHEST_STEP if name in TRAITS else 100}"


def axis_ends(axis: Axis) -> tuple[str, str]:
    """An end with no strength of its own is the lack of the other's."""
    low, high = (", ".join(LABELS[name].lower() for name in end) for end in (axis.low, axis.high))
    return (
        f"More {low}" if low else high and f"Less {high}",
        f"More {high}" if high else low and f"Less {low}",
    )


def scale_sentence(scale: int) -> str:
    if scale == 100:
        return "Skills were read as ratings out of 100."
    return f"Skills were read as marks out of {scale}, against players of the same age and level."
