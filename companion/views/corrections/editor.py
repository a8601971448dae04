"""What the timeline and the pitch share: an edit shows at once, and is saved when the hand lets go."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QPointF, Qt, QTimer
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PyQt6.QtWidgets import QWidget

MODIFIERS = Qt.Key.Key_Shift, Qt.Key.Key_Control
HELD = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
PAUSE_MS = 400


class Editor(QWidget):
    """Keys pressed in quick succession, or while Shift or Ctrl stays down, are one edit, as a drag is."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(PAUSE_MS)
        self._pause.timeout.connect(self.commit)

    def press(self, at: QPointF) -> None:
        raise NotImplementedError

    def drag(self, to: QPointF) -> None:
        raise NotImplementedError

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        raise NotImplementedError

    def action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        raise NotImplementedError

    def commit(self) -> None:
        """Save the edit that is under way, if there is one."""
        raise NotImplementedError

    def abandon(self) -> bool:
        """Drop the edit that is under way, and say whether there was one."""
        raise NotImplementedError

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Escape and self.abandon():
                event.accept()
            elif event.key() not in MODIFIERS and not self.action_for(event):
                self.commit()  # so that Ctrl+Z undoes this edit, and not the one before
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self._pause.stop()
            self.press(event.position())

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.buttons() & Qt.MouseButton.LeftButton:
            self.drag(event.position())
        elif event:
            self.setCursor(self.cursor_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.commit()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and (action := self.action_for(event)):
            self._pause.stop()
            action()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() in MODIFIERS:
            self.commit()
        elif event and not event.isAutoRepeat() and not event.modifiers() & HELD:
            self._pause.start()

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        self.commit()
        super().focusOutEvent(event)
