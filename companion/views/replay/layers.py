"""What the replay can draw under the players. Add a function to `LAYERS`, and it gets a switch."""

import cmath
from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, Qt
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.views import theme
from touchline.companion.views.painting import hairline, point
from touchline.companion.views.pitch.markers import paint_label, paint_names, tag
from touchline.companion.views.pitchside.tagger import describe
from touchline.companion.views.replay.moment import Moment, between
from touchline.companion.views.replay.shape_layers import shape, space
from touchline.companion.views.replay.value_layers import ball, ghosts, value

MARKER_PX = 24
TRAIL_FRAMES = 4
TRAIL_STEPS = 12
TAG_FRAMES = 5
TAG_REACH = 0.024


def trails(painter: QPainter, moment: Moment) -> None:
    xy_m = between(moment.analysis.frames, moment.frame, np.linspace(0, TRAIL_FRAMES, TRAIL_STEPS + 1))
    colour = QColor(theme.colours().marker)
    for age, steps_m in enumerate(np.concatenate([xy_m[:-1], xy_m[1:]], axis=-1)):
        colour.setAlphaF(0.5 * (1 - age / TRAIL_STEPS))
        painter.setPen(hairline(colour, 2.5))
        painter.drawLines(
            *[QLineF(*step) for step in steps_m[~np.isnan(steps_m).any(axis=1)].tolist()] or [QLineF()]
        )


def names(painter: QPainter, moment: Moment) -> None:
    to_pixels = painter.worldTransform()
    painter.resetTransform()
    seen = (
        (to_pixels.map(QPointF(*xy_m)), name)
        for name, xy_m in zip(moment.analysis.frames.names, moment.xy_m.tolist(), strict=True)
        if not cmath.isnan(xy_m[0]) and not tag(name).isdigit()  # a vest's number is on its marker
    )
    paint_names(painter, seen, MARKER_PX / 2)


def tags(painter: QPainter, moment: Moment) -> None:
    """Those of the last few seconds: a ring where each happened, and a caption that hides no player."""
    colours, frames = theme.colours(), moment.analysis.frames
    recent = [one for one in moment.tags if -1 <= moment.frame - one.frame <= TAG_FRAMES]
    reach_m = TAG_REACH * frames.length_m
    painter.setPen(hairline(colours.ball, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for order, placed in enumerate(reversed(recent)):
        text = describe(placed.name, placed.tag.event)
        paint_label(painter, -0.5j * frames.width_m, text, colours.ball, below_px=-14 - 22 * order)
        if not cmath.isnan(placed.place_m):
            painter.drawEllipse(point(placed.place_m), reach_m, reach_m)


LAYERS: dict[str, Callable[[QPainter, Moment], None]] = {
    "Trails": trails,
    "Shape": shape,
    "Space": space,
    "Likely ball": ball,
    "Forecast": ghosts,
    "Goal threat": value,
    "Names": names,
}
ABOUT = {
    "Trails": "Where each player was in the last four seconds",
    "Shape": "The team's outline, its centre and its lines",
    "Space": "The ground that is nearest to each player",
    "Likely ball": "An estimate of where the ball is: filled while it seems ours",
    "Forecast": "An estimate of where each player goes in the next five seconds",
    "Goal threat": "An estimate of each side's chance of scoring within ten seconds",
    "Names": "Each player's first name",
}
ON_AT_FIRST = ("Trails", "Likely ball", "Names")
