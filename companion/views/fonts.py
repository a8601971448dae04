"""The one typeface, Lato. It is installed with the app, since a machine may have no font of its own."""

from functools import cache

import fontpkg
from PyQt6.QtGui import QFont, QFontDatabase, QPainter

FAMILY = "Lato"


@cache
def _load() -> None:
    for weight in (400, 700):
        QFontDatabase.addApplicationFont(str(fontpkg.path(FAMILY, weight=weight)))


def typeface() -> QFont:
    _load()
    font = QFont(FAMILY)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for joining in ("liga", "clig", "calt"):  # joined letters cannot be searched for or copied in a PDF
        font.setFeature(QFont.Tag(joining), 0)
    return font


def set_size(painter: QPainter, size_px: float, *, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(max(int(size_px), 1))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    painter.setFont(font)
