"""The window's pitch, on paper."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter, QTransform

from touchline.companion.views import theme
from touchline.companion.views.painting import point, tinted
from touchline.companion.views.pitch.board import LINE_OPACITY, NAME_ROOM_PX, formation_legend, sheet_of
from touchline.companion.views.pitch.markers import (
    bearings,
    paint_lines,
    paint_markers,
    paint_names,
    spread,
    tag,
)
from touchline.companion.views.pitch.still import paint_pitch

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.arrays import Floats
    from touchline.core.session.session import Session
    from touchline.core.tactics.lineup import Stretch

RADIUS_PX, APART_PX = 11, 24


def print_pitch(
    painter: QPainter, area: QRectF, session: Session, legend: str, heat: Floats | None = None
) -> QTransform:
    captions = legend, bearings(session.pitch, attacking=session.kind == "match")
    return paint_pitch(painter, area, session.pitch, captions, heat)


def print_team(painter: QPainter, area: QRectF, analysis: Analysis, stretch: Stretch | None = None) -> None:
    """A formation, by default the match's. Where there is none, the squad's heat and average positions."""
    if stretch := stretch or (
        analysis.lineup.main_stretch(analysis.session.span) if analysis.lineup else None
    ):
        to_page = print_pitch(painter, area, analysis.session, formation_legend(stretch))
        sheet = sheet_of(analysis, stretch.span)
        painter.save()
        painter.setWorldTransform(to_page)
        paint_lines(painter, sheet.mean_m, sheet.lines, tinted(theme.colours().marker, LINE_OPACITY))
        painter.restore()
        seen = np.flatnonzero(~np.isnan(sheet.mean_m)).tolist()
        places = [to_page.map(point(sheet.mean_m[at])) for at in seen]
        markers = spread(places, [sheet.roles[at] for at in seen], APART_PX + NAME_ROOM_PX)
        names = [analysis.frames.names[sheet.players[at]] for at in seen]
        paint_names(painter, zip((one.shown for one in markers), names, strict=True), RADIUS_PX)
    else:
        heats = [one.heat * one.load.minutes for one in analysis.players if one.heat is not None]
        heat = np.sum(heats, axis=0) if heats else None
        is_match = analysis.session.kind == "match"
        to_page = print_pitch(painter, area, analysis.session, "Where the squad spent its time", heat)
        placed = [
            (one.mean_position_m, one.name) for one in analysis.players if one.mean_position_m and is_match
        ]
        markers = spread(
            [to_page.map(QPointF(*at_m)) for at_m, _ in placed], [tag(name) for _, name in placed], APART_PX
        )
    paint_markers(painter, markers, RADIUS_PX)
