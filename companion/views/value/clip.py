"""A moment of the replay as an animated GIF. It shows pitch metres and initials: no place, date or name."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QImage, QPainter, QTransform

from touchline.companion.views import theme
from touchline.companion.views.bars import paint_text
from touchline.companion.views.session.layers import trails
from touchline.companion.views.session.markings import hairline, markings, paint_grass
from touchline.companion.views.session.moment import Moment, between
from touchline.companion.views.session.pitch_view import tag
from touchline.companion.views.value.layers import ball
from touchline.companion.views.work import Job
from touchline.core.analysis import Analysis
from touchline.core.errors import TouchlineError

WIDTH_PX, MARGIN_PX, FOOT_PX, MARKER_PX = 720, 28, 22, 10
PICTURES_A_SECOND, SPEED = 5, 2
"""Of play; and how many times faster than life it runs."""


class NotSaved(TouchlineError):
    """A clip that could not be written."""


def save_clip(path: Path, analysis: Analysis, frames: range, title: str, job: Job) -> Path:
    """For a job: painting on an image needs no GUI thread."""
    pictures: list[Image.Image] = []
    for frame in np.arange(frames[0], frames[-1] + 1e-6, 1 / PICTURES_A_SECOND).tolist():
        job.check()
        pictures.append(_picture(Moment(analysis, frame + 1e-9, None), title))
    palette = pictures[len(pictures) // 2].quantize()
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    gif = io.BytesIO()
    first.save(
        gif, "GIF", save_all=True, append_images=rest, duration=1000 / PICTURES_A_SECOND / SPEED, loop=0
    )
    try:
        path.write_bytes(gif.getvalue())
    except OSError as error:
        raise NotSaved(f"{path} cannot be written: {error.strerror}. Choose another folder.") from error
    return path


def _picture(moment: Moment, title: str) -> Image.Image:
    pitch, colours = moment.analysis.session.pitch, theme.colours()
    zoom = (WIDTH_PX - 2 * MARGIN_PX) / pitch.length_m
    height_px = round(zoom * pitch.width_m) + 2 * MARGIN_PX
    to_pixels = QTransform().translate(WIDTH_PX / 2, height_px / 2).scale(zoom, -zoom)
    image = QImage(WIDTH_PX, height_px + FOOT_PX // 2, QImage.Format.Format_RGB888)
    image.fill(QColor(colours.pitch))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWorldTransform(to_pixels)
        paint_grass(painter, pitch)
        painter.strokePath(markings(pitch), hairline(colours.pitch_line, 1.2))
        ball(painter, moment)
        trails(painter, moment)
        painter.resetTransform()
        _paint_players(painter, moment, to_pixels)
        foot = QRectF(MARGIN_PX, image.height() - FOOT_PX - 8, WIDTH_PX - 2 * MARGIN_PX, FOOT_PX)
        paint_text(painter, foot, title, colours.marker)
        paint_text(
            painter,
            foot,
            "The ring is an estimate of the ball · Attacking →",
            colours.sidebar_text,
            right=True,
        )
    pixels = image.constBits().asstring(image.sizeInBytes())  # type: ignore[union-attr]
    return Image.frombytes("RGB", (image.width(), image.height()), pixels, "raw", "RGB", image.bytesPerLine())


def _paint_players(painter: QPainter, moment: Moment, to_pixels: QTransform) -> None:
    frames, colours, font = moment.analysis.frames, theme.colours(), QFont()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(hairline(colours.on_marker, 1.2))
    painter.setBrush(QColor(colours.marker))
    disc = QRectF(-MARKER_PX, -MARKER_PX, 2 * MARKER_PX, 2 * MARKER_PX)
    for name, xy_m in zip(frames.names, between(frames, moment.frame), strict=True):
        if not np.isnan(xy_m).any():
            hers = disc.translated(to_pixels.map(QPointF(*xy_m)))
            painter.drawEllipse(hers)
            painter.drawText(hers, Qt.AlignmentFlag.AlignCenter, tag(name))
