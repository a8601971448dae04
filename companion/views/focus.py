"""A ring round whatever the keyboard is on, the same for every kind of widget."""

from PyQt6.QtCore import QEvent, QObject, QRectF, Qt
from PyQt6.QtGui import QColor, QPaintEvent, QPen
from PyQt6.QtWidgets import QApplication, QWidget

from touchline.companion.views import theme
from touchline.companion.views.painting import painting
from touchline.companion.views.widgets import discard

BY_KEYBOARD = Qt.WidgetAttribute.WA_KeyboardFocusChange


class FocusRing(QWidget):
    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(target.rect())
        target.installEventFilter(self)

    def eventFilter(self, target: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.FocusOut:
            discard(self)
        elif event and event.type() == QEvent.Type.Resize and isinstance(target, QWidget):
            self.setGeometry(target.rect())
        return False

    def paintEvent(self, event: QPaintEvent | None) -> None:
        """In two colours, so that one of them stands out on any ground."""
        with painting(self) as painter:
            for colour, inset_px, width_px in (
                (theme.colours().surface, 2.5, 1),
                (theme.colours().focus, 1, 2),
            ):
                painter.setPen(QPen(QColor(colour), width_px))
                edge = QRectF(self.rect()).adjusted(inset_px, inset_px, -inset_px, -inset_px)
                painter.drawRoundedRect(edge, 7 - inset_px, 7 - inset_px)


def ring_the_focus(before: QWidget | None, now: QWidget | None) -> None:
    """From the first press of Tab until the mouse is used again."""
    if now and (window := now.window()) and not now.isWindow():
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            window.setAttribute(BY_KEYBOARD, False)
        if window.testAttribute(BY_KEYBOARD):
            FocusRing(now).show()
