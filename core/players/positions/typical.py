"""Made-up cards that fit a role, for the demo and for tests."""

import numpy as np

from touchline.core.players.positions.attributes import HIGHEST_STEP, LOWEST_STEP, ONE_MINUTE_CARD, Card

_STEPS = {
    # The skills of the one-minute card, in its order, and then height.
    "GK": (5, 2, 2, 1, 1, 2, 3, 1, 2, 4),
    "CB": (1, 5, 2, 2, 2, 4, 3, 2, 4, 4),
    "LB": (1, 4, 2, 4, 2, 3, 3, 3, 4, 3),
    "CDM": (1, 4, 3, 2, 2, 3, 4, 2, 5, 3),
    "CM": (1, 3, 4, 3, 3, 2, 5, 3, 3, 3),
    "CAM": (1, 2, 5, 3, 4, 2, 4, 4, 2, 2),
    "LM": (1, 2, 3, 5, 3, 2, 3, 4, 2, 2),
    "LW": (1, 1, 3, 4, 4, 2, 2, 4, 1, 2),
    "ST": (1, 1, 3, 2, 5, 4, 2, 5, 1, 4),
}


def typical_card(role: str, rng: np.random.Generator) -> Card:
    usual = np.array(_STEPS[role.replace("R", "L")])
    steps = (usual + rng.normal(0, 0.45, len(usual))).round().clip(LOWEST_STEP, HIGHEST_STEP)
    return Card(
        {"left_foot": float(role.startswith("L"))},
        dict(zip((*ONE_MINUTE_CARD, "height_cm"), steps.tolist(), strict=True)),
    )
