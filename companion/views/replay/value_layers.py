"""The estimated ball, the chance of a goal and the forecast's ghosts, for the replay."""

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.painting import hairline, point, polygon, square, tinted
from touchline.companion.views.pitch.markers import paint_label
from touchline.companion.views.replay.moment import Moment
from touchline.companion.views.value.estimates import Estimates
from touchline.core.tactics.team import points_of

BALL_REACH, GHOST_REACH = 0.065, 0.012
"""Of the pitch's length. The ball's ring is about as wide as the estimate's usual error."""
GHOST_AT = 2
"""Among the seconds ahead: the third."""
FULL_CHANCE = 0.25
"""At this chance of a goal, its fan is as wide as the pitch."""


def ball(painter: QPainter, moment: Moment) -> None:
    """A ring where the ball probably is: filled while it seems ours, and gone while it seems dead.

    A provider's tracking has the real ball.
    """
    estimates, frames, whole = Estimates.ready(moment.analysis), moment.analysis.frames, int(moment.frame)
    if not (estimates and estimates.story) or moment.analysis.session.pitch.source == "provider":
        return
    value, colour = estimates.story.value, theme.colours().heat[-1]
    if value.live[whole]:
        near_m = value.ball_m[whole : whole + 2][frames.period[whole : whole + 2] == frames.period[whole]]
        near_m = near_m[~np.isnan(near_m)]
        pen = hairline(tinted(colour, 0.8), 1.5)
        pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.setBrush(tinted(colour, 0.2) if value.with_ball[whole] else Qt.BrushStyle.NoBrush)
        at_m = near_m[0] + (near_m[-1] - near_m[0]) * (moment.frame % 1)
        painter.drawEllipse(square(point(at_m), BALL_REACH * frames.length_m))


def value(painter: QPainter, moment: Moment) -> None:
    """A fan at each goal, whose area is the estimated chance that the ball is in it within ten seconds."""
    estimates, frames, whole = Estimates.ready(moment.analysis), moment.analysis.frames, int(moment.frame)
    if not (estimates and estimates.story):
        return
    colours, known = theme.colours(), estimates.story.value
    last = whole + int(
        frames.period[whole : whole + 2][-1] == frames.period[whole] and whole + 1 < len(frames.period)
    )
    for side, chances, colour, verb in (
        (1, known.score, colours.marker_chosen, "We score"),
        (-1, known.concede, colours.opponent, "They score"),
    ):
        chance = float(chances[whole] + (chances[last] - chances[whole]) * (moment.frame % 1))
        if np.isnan(chance):
            continue
        goal_m, reach_m = side * frames.length_m / 2, frames.width_m / 2 * min(chance / FULL_CHANCE, 1) ** 0.5
        painter.setPen(hairline(tinted(colour, 0.8), 1))
        painter.setBrush(tinted(colour, 0.3))
        painter.drawPie(
            QRectF(goal_m - reach_m, -reach_m, 2 * reach_m, 2 * reach_m), 16 * 90 * side, 16 * 180
        )
        corner_m = complex(0.62 * goal_m, frames.width_m / 2)
        paint_label(
            painter, corner_m, f"{verb} in 10 s: {words.chance(chance)} (estimate)", colour, below_px=14
        )


def ghosts(painter: QPainter, moment: Moment) -> None:
    """Each player's likely path over the next five seconds, with her ghost three seconds on."""
    if not (estimates := Estimates.ready(moment.analysis)):
        return
    frames, colours = moment.analysis.frames, theme.colours()
    now_m = points_of(moment.xy_m)[:, None]
    paths_m = np.hstack([now_m, now_m + estimates.forecaster.moves_m(moment.frame)])
    for player in np.flatnonzero(~np.isnan(paths_m[:, -1])):
        colour = colours.marker_chosen if player == moment.chosen else colours.marker
        pen = hairline(tinted(colour, 0.6), 1.4)
        pen.setStyle(Qt.PenStyle.DotLine)
        painter.setPen(pen)
        painter.drawPolyline(polygon(paths_m[player]))
        painter.setPen(hairline(tinted(colour, 0.6), 1.2))
        painter.setBrush(tinted(colour, 0.18))
        painter.drawEllipse(square(point(paths_m[player, 1 + GHOST_AT]), GHOST_REACH * frames.length_m))
