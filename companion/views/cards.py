"""The white cards that pages are laid out in, and what stands in for one with nothing to show."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QFrame, QLayout, QStackedWidget, QWidget

from touchline.companion.views import theme
from touchline.companion.views.icons import icon
from touchline.companion.views.widgets import GAP, Item, Line, column, label, panel, row


class Card(QFrame):
    def __init__(self, layout: QLayout, padding: int = GAP) -> None:
        super().__init__()
        layout.setContentsMargins(padding + 2, padding, padding + 2, padding)
        self.setLayout(layout)


class Glyph(QWidget):
    """An icon in the theme's highlight colour, sharp on any screen."""

    def __init__(self, icon_name: str, size_px: int) -> None:
        super().__init__()
        self._name = icon_name
        self.setFixedSize(size_px, size_px)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            icon(self._name, theme.colours().highlight).paint(painter, self.rect())


class EmptyState(QFrame):
    """Stands where there is nothing to show, and says what to do."""

    def __init__(self, icon_name: str, title: str, text: str, *actions: QWidget) -> None:
        super().__init__()
        self.title, self.text = label(title, "figure"), label(text, "muted", wrap=True)
        self.text.setFixedWidth(440)
        for part in (self.title, self.text):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(row(None, Glyph(icon_name, 52), None), self.title, self.text, gap=10)
        middle.addSpacing(8)
        middle.addLayout(row(None, *actions, None))
        self.setLayout(column(None, row(None, middle, None), None))

    def say(self, title: str, text: str) -> None:
        self.title.setText(title)
        self.text.setText(text)


class Stage(QStackedWidget):
    """Results, or in their place a word on why there are none. It starts blank."""

    def __init__(self, icon_name: str, results: QLayout, *actions: QWidget) -> None:
        super().__init__()
        self.empty, self._results = EmptyState(icon_name, "", "", *actions), panel(results)
        for state in (QWidget(), self.empty, self._results):
            self.addWidget(state)

    def say(self, title: str, text: str = "") -> None:
        self.empty.say(title, text)
        self.setCurrentWidget(self.empty)

    def reveal(self) -> None:
        self.setCurrentWidget(self._results)


class Section(Card):
    """A card with a heading, and buttons beside it."""

    def __init__(self, title: str, *items: Item, actions: Sequence[QWidget] = ()) -> None:
        self.title = Line(title, "heading")
        super().__init__(column(row(self.title, None, *actions), *items))


class Tile(Card):
    """One figure, under what it is and over a remark."""

    def __init__(self, caption: str, figure: str = "", remark: str = "") -> None:
        self.caption, self.figure, self.remark = (
            Line(caption, "caption"),
            Line(role="figure"),
            Line(role="caption"),
        )
        super().__init__(column(self.caption, self.figure, self.remark, None, gap=2))
        self.say(figure, remark)

    def say(self, figure: str, remark: str = "") -> None:
        self.figure.setText(figure)
        self.remark.setText(remark)
        self.remark.setHidden(not remark)
