"""Messages that float over the foot of the window."""

from textwrap import shorten

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QWidget

from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Notice
from touchline.companion.views.widgets import button, close_button, discard, label, row, set_role

WIDTH_PX = 560
MARGIN_PX = 32
MOST_SHOWN = 3
MOST_CHARACTERS = 600
FADES_AFTER_MS = 7000
OFFER_FADES_AFTER_MS = 20_000


class Toast(Card):
    def __init__(self, notices: "Notices", notice: Notice) -> None:
        text = notice.text if len(notice.text) < MOST_CHARACTERS else shorten(notice.text, MOST_CHARACTERS)
        self.notice = notice
        message = label(text, wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        parts = row()
        parts.addWidget(message, 1)
        super().__init__(parts, padding=10)
        set_role(self, notice.tone)
        if notice.action:
            title, act = notice.action
            self.action = button(title, lambda: notices.dismiss(self), "primary")
            self.action.clicked.connect(lambda: act())
            self.action.setToolTip("Ctrl+Enter")
            parts.addWidget(self.action)
        # An offer on a topic stays until it is taken up or settled.
        if notice.tone in ("info", "good") and not (notice.action and notice.topic):
            timer = QTimer(self)
            timer.timeout.connect(lambda: notices.dismiss(self))
            timer.start(OFFER_FADES_AFTER_MS if notice.action else FADES_AFTER_MS)
        parts.addWidget(close_button("Dismiss", lambda: notices.dismiss(self)))


class Notices:
    def __init__(self, over: QWidget) -> None:
        self._over = over
        self.toasts: list[Toast] = []

    def add(self, notice: Notice) -> None:
        self.withdraw(notice.topic or notice.text)
        toast = Toast(self, notice)
        toast.setParent(self._over)
        toast.show()
        self.toasts.append(toast)
        if len(self.toasts) > MOST_SHOWN:
            self.dismiss(self.toasts[0])
        self.arrange()

    def withdraw(self, topic: str) -> None:
        for toast in list(self.toasts):
            if (toast.notice.topic or toast.notice.text) == topic:
                self.dismiss(toast)

    def take_up(self) -> None:
        """The newest offer."""
        if toast := next((toast for toast in reversed(self.toasts) if toast.notice.action), None):
            toast.action.click()

    def dismiss(self, toast: Toast) -> None:
        if toast in self.toasts:
            self.toasts.remove(toast)
            discard(toast)
            self.arrange()

    def arrange(self) -> None:
        left, bottom = self._over.width() - WIDTH_PX - MARGIN_PX, self._over.height() - MARGIN_PX
        for toast in reversed(self.toasts):
            height = toast.heightForWidth(WIDTH_PX)
            toast.setGeometry(left, bottom - height, WIDTH_PX, height)
            bottom -= height + 8
