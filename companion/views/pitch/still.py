"""The pitch as a still picture: on paper, in a clip, or small beside a form."""

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter, QTransform

from touchline.companion.views.pitch.markers import heat_colours, paint_captions, paint_ground
from touchline.companion.views.pitch.markings import around, markings, outline, paint_grass, paint_markings
from touchline.core.arrays import Floats
from touchline.core.session.pitch import Pitch

HEAT_ZOOM = 4


def paint_pitch(
    painter: QPainter,
    area: QRectF,
    pitch: Pitch,
    captions: tuple[str, str] | None = None,
    heat: Floats | None = None,
) -> QTransform:
    """Gives the way from metres to pixels."""
    view = around(pitch)
    if captions is None:
        view.moveCenter(QPointF())
    zoom = min(area.width() / view.width(), area.height() / view.height())
    to_pixels = QTransform().translate(area.center().x(), area.center().y()).scale(zoom, -zoom)
    to_pixels.translate(0, -view.center().y())
    paint_ground(painter, area)
    painter.save()
    painter.setWorldTransform(to_pixels)
    paint_grass(painter, pitch)
    if heat is not None and heat.any():
        painter.drawImage(outline(pitch), _heat_image(heat))
    painter.restore()
    paint_markings(painter, to_pixels.map(markings(pitch)))
    if captions:
        paint_captions(painter, area, *captions)
    return to_pixels


def _heat_image(heat: Floats) -> QImage:
    """Enlarged here, since not every PDF reader smooths a picture."""
    along, across = heat.shape
    pixels = heat_colours(heat.T).tobytes()
    image = QImage(pixels, along, across, 4 * along, QImage.Format.Format_RGBA8888)
    return image.scaled(image.size() * HEAT_ZOOM, transformMode=Qt.TransformationMode.SmoothTransformation)
