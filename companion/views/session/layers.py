"""What the replay can draw under the players. Add a function to `LAYERS`, and it gets a switch."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QLineF
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.views import theme
from touchline.companion.views.session.markings import hairline
from touchline.companion.views.session.moment import Moment, between
from touchline.companion.views.tactics.layers import shape, space
from touchline.companion.views.value.layers import ball, ghosts

TRAIL_FRAMES = 4
TRAIL_STEPS = 12


def trails(painter: QPainter, moment: Moment) -> None:
    xy_m = between(moment.analysis.frames, moment.frame, np.linspace(0, TRAIL_FRAMES, TRAIL_STEPS + 1))
    colour = QColor(theme.colours().marker)
    for age, steps_m in enumerate(np.concatenate([xy_m[:-1], xy_m[1:]], axis=-1)):
        colour.setAlphaF(0.5 * (1 - age / TRAIL_STEPS))
        painter.setPen(hairline(colour, 2.5))
        painter.drawLines(
            *[QLineF(*step) for step in steps_m[~np.isnan(steps_m).any(axis=1)].tolist()] or [QLineF()]
        )


LAYERS: dict[str, Callable[[QPainter, Moment], None]] = {
    "Trails": trails,
    "Shape": shape,
    "Space": space,
    "Likely ball": ball,
    "Forecast": ghosts,
}
ON_AT_FIRST = ("Trails", "Likely ball")
