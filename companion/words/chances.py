"""The team's shape before goals and chances, in words."""

from collections.abc import Sequence

from touchline.companion import words
from touchline.core.players.chances import BEFORE_S, FEWEST_FOR_A_PATTERN, BuildUp, Chance

COMPARED = {
    "length_m": ("longer from back to front", "shorter from back to front"),
    "width_m": ("wider", "narrower"),
    "centroid_y_m": ("further to the left", "further to the right"),
    "back_line_m": ("higher at the back", "deeper at the back"),
    "defence_to_midfield_m": (
        "more open between defence and midfield",
        "tighter between defence and midfield",
    ),
    "midfield_to_attack_m": ("more open between midfield and attack", "tighter between midfield and attack"),
    "within_defence_m": ("more spread in defence", "tighter in defence"),
}
"""The words for more than usual, and for less."""


def build_up_sentence(chances: Sequence[Chance], shape: BuildUp) -> str:
    if len(chances) < FEWEST_FOR_A_PATTERN:
        these = "this one" if len(chances) == 1 else "these two"
        return f"How we stood in the {BEFORE_S} s before {these}. It takes three or more to show a pattern."
    measures, whose = shape.measures, "our" if chances[0].ours else "their"
    lead = f"Before {whose} {len(chances)} goals and chances"
    if not (height := measures.get("centroid_x_m")):
        return f"{lead}, too few vests were on the pitch to show our shape."
    up_m = height.before - height.usual
    where = f"{lead}, we stood {abs(up_m):.0f} m further {'up' if up_m > 0 else 'back'} than usual."
    gaps_m = {key: measures[key].before - measures[key].usual_there for key in shape.standing_out}
    clear = [
        f"{abs(gap_m):.0f} m {COMPARED[key][gap_m < 0]}"
        for key, gap_m in gaps_m.items()
        if key in COMPARED and abs(gap_m) >= 1
    ]
    if not clear:
        return f"{where} Our shape was much as it always is in that part of the pitch."
    return f"{where} For that part of the pitch, we were {words.listed(clear[:2])}."
