"""Line art, in any colour."""

from pathlib import Path

from PyQt6.QtGui import QColor, QIcon, QPainter

FOLDER = Path(__file__).parent
DRAWN_AT_PX = 128


def icon(name: str, colour: str | None = None) -> QIcon:
    """Without a colour, a grey that reads on light and on dark."""
    drawing = QIcon(str(FOLDER / f"{name}.svg"))
    if colour is None:
        return drawing
    pixmap = drawing.pixmap(DRAWN_AT_PX)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(colour))
    return QIcon(pixmap)
