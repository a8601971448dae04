"""The measures of shape in a coach's words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from touchline.companion import words
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column

if TYPE_CHECKING:
    from touchline.core.tactics.shape import Summary


class Measure(NamedTuple):
    key: str
    name: str
    about: str

    @property
    def digits(self) -> int:
        return 0 if self.key.endswith("m2") else 1

    @property
    def title(self) -> str:
        return f"{self.name}, {'m²' if self.key.endswith('m2') else 'm'}"


MEASURES = (
    Measure("back_line_m", "Height of the back line", "How far the defenders stood from our own goal line."),
    Measure("centroid_x_m", "Centre, up the pitch", "The middle of the team. Above 0 is in the other half."),
    Measure("centroid_y_m", "Centre, to the left", "The middle of the team. Below 0 is to the right."),
    Measure("length_m", "Length", "From the deepest outfield player to the highest."),
    Measure("width_m", "Width", "From the widest player on one side to the widest on the other."),
    Measure("area_m2", "Area", "The ground inside a rope drawn round the outfield players."),
    Measure("stretch_m", "Stretch", "How far a player is from the middle of the team, on average."),
    Measure("defence_to_midfield_m", "Defence to midfield", "How far the midfield is ahead of the defence."),
    Measure("midfield_to_attack_m", "Midfield to attack", "How far the attack is ahead of the midfield."),
    Measure("defence_to_attack_m", "Defence to attack", "How far the attack is ahead of the defence."),
    Measure("within_defence_m", "Gaps in defence", "The usual distance from one defender to the next."),
    Measure("within_midfield_m", "Gaps in midfield", "The usual distance from one midfielder to the next."),
    Measure("within_attack_m", "Gaps in attack", "The usual distance from one forward to the next."),
)
MEASURE_COLUMN = Column[Measure](
    "Average in play", lambda one: one.title, MEASURES.index, stretch=True, width_px=180
)


def summary_of(scope: Scope) -> Summary:
    shape = scope.analysis.shape
    assert shape
    return shape.whole if scope.period is None else shape.by_period[scope.period]


def mean_column(title: str, means: Mapping[str, float | None]) -> Column[Measure]:
    def mean(measure: Measure) -> float | None:
        return means.get(measure.key)

    return Column(title, lambda measure: words.figure(mean(measure), measure.digits), mean, right=True)
