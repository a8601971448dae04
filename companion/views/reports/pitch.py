"""The window's pitch, on paper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter, QTransform

from touchline.companion.views import theme
from touchline.companion.views.session.markers import (
    Marker,
    bearings,
    heat_colours,
    paint_captions,
    paint_ground,
    paint_markers,
)
from touchline.companion.views.session.markings import around, markings, outline, paint_grass, paint_markings
from touchline.companion.views.session.pitch_view import apart, tag
from touchline.companion.views.tactics.board import (
    LINE_OPACITY,
    NAME_ROOM_PX,
    formation_legend,
    main_stretch,
    paint_lines,
    paint_names,
    sheet_of,
    tinted,
)

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.arrays import Floats
    from touchline.core.session.session import Session
    from touchline.core.tactics.lineup import Stretch

RADIUS_PX, HEAT_ZOOM = 11, 4


def print_pitch(
    painter: QPainter, area: QRectF, session: Session, legend: str | None = "", heat: Floats | None = None
) -> QTransform:
    """Gives the way from metres to the page. With a legend of None it has no captions."""
    pitch = session.pitch
    view = around(pitch)
    if legend is None:
        view.moveCenter(QPointF())
    zoom = min(area.width() / view.width(), area.height() / view.height())
    to_page = QTransform().translate(area.center().x(), area.center().y()).scale(zoom, -zoom)
    to_page.translate(0, -view.center().y())
    paint_ground(painter, area)
    painter.save()
    painter.setWorldTransform(to_page)
    paint_grass(painter, pitch)
    if heat is not None and heat.any():
        painter.drawImage(outline(pitch), _heat_image(heat))
    painter.restore()
    paint_markings(painter, to_page.map(markings(pitch)))
    if legend is not None:
        paint_captions(painter, area, legend, bearings(pitch, attacking=session.kind == "match"))
    return to_page


def print_team(painter: QPainter, area: QRectF, analysis: Analysis, stretch: Stretch | None = None) -> None:
    """A formation, by default the match's. Where there is none, the squad's heat and average positions."""
    if stretch := stretch or main_stretch(analysis, analysis.session.span):
        to_page = print_pitch(painter, area, analysis.session, formation_legend(stretch))
        sheet = sheet_of(analysis, stretch.span)
        painter.save()
        painter.setWorldTransform(to_page)
        paint_lines(painter, sheet.mean_m, sheet.lines, tinted(theme.colours().marker, LINE_OPACITY))
        painter.restore()
        seen = np.flatnonzero(~np.isnan(sheet.mean_m)).tolist()
        places = [to_page.map(QPointF(sheet.mean_m[at].real, sheet.mean_m[at].imag)) for at in seen]
        markers = _spread(places, [sheet.roles[at] for at in seen], NAME_ROOM_PX)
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
        markers = _spread(
            [to_page.map(QPointF(*at_m)) for at_m, _ in placed], [tag(name) for _, name in placed], 0
        )
    paint_markers(painter, markers, RADIUS_PX)


def _spread(places: Sequence[QPointF], texts: Sequence[str], room_px: float) -> list[Marker]:
    shown = apart(places, 2 * RADIUS_PX + 2 + room_px)
    return [Marker(*parts) for parts in zip(places, shown, texts, strict=True)]


def _heat_image(heat: Floats) -> QImage:
    """Enlarged here, since not every PDF reader smooths a picture."""
    along, across = heat.shape
    pixels = heat_colours(heat.T).tobytes()
    image = QImage(pixels, along, across, 4 * along, QImage.Format.Format_RGBA8888)
    return image.scaled(image.size() * HEAT_ZOOM, transformMode=Qt.TransformationMode.SmoothTransformation)
