"""A moment of the replay as an animated GIF. It shows pitch metres and initials: no place, date or name."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QImage

from touchline.companion.views import theme
from touchline.companion.views.fonts import typeface
from touchline.companion.views.painting import paint_disc, painting
from touchline.companion.views.pitch.markers import tag
from touchline.companion.views.pitch.markings import around
from touchline.companion.views.pitch.still import paint_pitch
from touchline.companion.views.replay.layers import trails
from touchline.companion.views.replay.moment import Moment
from touchline.companion.views.replay.value_layers import ball
from touchline.companion.views.work import Job
from touchline.core.analysis import Analysis
from touchline.core.saving import save

WIDTH_PX, MARKER_PX = 720, 10
PICTURES_A_SECOND, SPEED = 5, 2
"""Of play; and how many times faster than life it runs."""


def save_clip(path: Path, analysis: Analysis, frames: range, title: str, job: Job) -> None:
    """For a job: painting on an image needs no GUI thread."""
    pictures: list[Image.Image] = []
    for frame in np.arange(frames[0], frames[-1] + 1e-6, 1 / PICTURES_A_SECOND).tolist():
        job.check()
        with theme.on_paper():
            pictures.append(_picture(Moment(analysis, frame + 1e-9, None), title))
    palette = pictures[len(pictures) // 2].quantize()
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    gif = io.BytesIO()
    first.save(
        gif, "GIF", save_all=True, append_images=rest, duration=1000 / PICTURES_A_SECOND / SPEED, loop=0
    )
    save(path, gif.getvalue())


def _picture(moment: Moment, title: str) -> Image.Image:
    pitch = moment.analysis.session.pitch
    view = around(pitch)
    image = QImage(WIDTH_PX, round(WIDTH_PX * view.height() / view.width()), QImage.Format.Format_RGB888)
    image.fill(QColor(theme.colours().pitch))
    with painting(image) as painter:
        painter.setFont(typeface())
        captions = title, "The ring is an estimate of the ball · Attacking →"
        to_pixels = paint_pitch(painter, QRectF(image.rect()), pitch, captions)
        painter.setWorldTransform(to_pixels)
        ball(painter, moment)
        trails(painter, moment)
        painter.resetTransform()
        for name, xy_m in zip(moment.analysis.frames.names, moment.xy_m, strict=True):
            if not np.isnan(xy_m).any():
                paint_disc(
                    painter, to_pixels.map(QPointF(*xy_m)), MARKER_PX, theme.colours().marker, tag(name)
                )
    pixels = image.constBits().asstring(image.sizeInBytes())  # type: ignore[union-attr]
    return Image.frombytes("RGB", (image.width(), image.height()), pixels, "raw", "RGB", image.bytesPerLine())
