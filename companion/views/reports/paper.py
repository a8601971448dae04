"""Pages to paint on, in the screen's pixels and the light theme. None of it needs the GUI thread."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PyQt6.QtCore import QBuffer, QCoreApplication, QMarginsF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QTextOption
from PyQt6.QtWidgets import QApplication

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size, typeface
from touchline.companion.views.painting import hairline, paint_pill, paint_text

A4, A5 = QPageSize.PageSizeId.A4, QPageSize.PageSizeId.A5
PIXELS_AN_INCH, PNG_ZOOM = 96, 2
MARGIN, FOOT_PX, GAP_PX = 0.05, 18, 14
BODY_PX, SMALL_PX = 12, 10


class Paper:
    """Hands out room from the top of the page down, and turns the page when there is too little."""

    def __init__(self, painter: QPainter, size: QPageSize.PageSizeId, turn: Callable[[], object]) -> None:
        self.painter, self._turn = painter, turn
        self.page = QRectF(QPageSize(size).rectPixels(PIXELS_AN_INCH))
        self.room = self._whole_room()
        self.number = 1
        self.foot = ""
        self.numbered = True
        self._under = ""

    def take(self, height_px: float, gap_px: float = GAP_PX) -> QRectF:
        self.need(height_px)
        area = QRectF(self.room.left(), self.room.top(), self.room.width(), height_px)
        self.room.setTop(area.bottom() + gap_px)
        return area

    def need(self, height_px: float) -> None:
        """If it turns the page, it repeats the last heading."""
        if height_px > self.room.height() + 0.5:
            under = self._under
            self.new_page()
            if under:
                self.heading(under, "continued")

    def new_page(self) -> None:
        self.finish_page()
        self._turn()
        self.room, self.number, self._under = self._whole_room(), self.number + 1, ""

    def finish_page(self) -> None:
        foot = self._whole_room()
        foot = QRectF(foot.left(), foot.bottom() + 12, foot.width(), FOOT_PX)
        self.text(foot.adjusted(0, 0, -120, 0), self.foot, SMALL_PX, muted=True)
        brand = f"Touchline · page {self.number}" if self.numbered else "Touchline"
        self.text(foot, brand, SMALL_PX, muted=True, right=True)

    def text(
        self,
        area: QRectF,
        text: str,
        size_px: int = BODY_PX,
        *,
        bold: bool = False,
        muted: bool = False,
        right: bool = False,
        colour: str = "",
    ) -> None:
        set_size(self.painter, size_px, bold=bold)
        usual = theme.colours().muted if muted else theme.colours().text
        paint_text(self.painter, area, text, colour or usual, right=right)

    def width_of(self, text: str, size_px: int = BODY_PX, *, bold: bool = False) -> float:
        set_size(self.painter, size_px, bold=bold)
        return self.painter.fontMetrics().size(0, text).width()

    def height_of(self, text: str, width_px: float, size_px: int = BODY_PX, *, bold: bool = False) -> float:
        set_size(self.painter, size_px, bold=bold)
        return self.painter.boundingRect(QRectF(0, 0, width_px, 1e4), text, _wrapping()).height()

    def wrapped(
        self, area: QRectF, text: str, size_px: int = BODY_PX, *, bold: bool = False, colour: str = ""
    ) -> None:
        set_size(self.painter, size_px, bold=bold)
        self.painter.setPen(QColor(colour or theme.colours().text))
        self.painter.drawText(area, text, _wrapping())

    def note(self, text: str, gap_px: float = GAP_PX) -> None:
        area = self.take(self.height_of(text, self.room.width(), SMALL_PX), gap_px)
        self.wrapped(area, text, SMALL_PX, colour=theme.colours().muted)

    def heading(self, title: str, remark: str = "", *, keep_px: float = 90) -> None:
        """It stays on one page with at least `keep_px` of what follows."""
        if self.room.height() < 24 + keep_px:
            self.new_page()
        self._under = title
        self.heading_in(self.take(20, 4), title, remark)

    def heading_in(self, area: QRectF, title: str, remark: str = "") -> None:
        self.text(area, title, 15, bold=True)
        after = area.adjusted(self.width_of(title, 15, bold=True) + 10, 2, 0, 0)
        self.text(after, remark, SMALL_PX, muted=True)

    def box(self, area: QRectF, colour: str) -> None:
        paint_pill(self.painter, area, colour, 8)

    def rule(self, area: QRectF, colour: str) -> None:
        """Along its lower edge."""
        self.painter.setPen(hairline(colour, 0.8))
        self.painter.drawLine(area.bottomLeft(), area.bottomRight())

    def _whole_room(self) -> QRectF:
        margin_px = round(MARGIN * self.page.width())
        return self.page.adjusted(margin_px, margin_px, -margin_px, -margin_px - FOOT_PX)


@cache
def without_a_screen() -> QCoreApplication:
    """Qt lays out text only inside an application. A command calls this before it paints."""
    # On Windows the offscreen plugin finds none of the system's fonts, and the usual one needs no screen.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    return QApplication.instance() or QApplication(["Touchline", "-platform", platform])


def pdf(title: str, paint: Callable[[Paper], object], size: QPageSize.PageSizeId = A4) -> bytes:
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(title)
    writer.setCreator("Touchline")
    writer.setPageSize(QPageSize(size))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(PIXELS_AN_INCH)
    with _paper(writer, size, writer.newPage) as paper:
        paint(paper)
    return content.data().data()


def png(paint: Callable[[Paper], object], size: QPageSize.PageSizeId) -> bytes:
    """One page."""
    image = QImage(QPageSize(size).sizePixels(PIXELS_AN_INCH) * PNG_ZOOM, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_ZOOM)
    image.fill(QColor(theme.LIGHT.surface))
    with _paper(image, size, lambda: None) as paper:
        paint(paper)
    content = QBuffer()
    image.save(content, "PNG")
    return content.data().data()


@contextmanager
def _paper(device: QPaintDevice, size: QPageSize.PageSizeId, turn: Callable[[], object]) -> Iterator[Paper]:
    with theme.on_paper(), QPainter(device) as painter:
        hint = QPainter.RenderHint
        painter.setRenderHints(hint.Antialiasing | hint.SmoothPixmapTransform | hint.LosslessImageRendering)
        painter.setFont(typeface())
        paper = Paper(painter, size, turn)
        yield paper
        paper.finish_page()


def _wrapping() -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return option
