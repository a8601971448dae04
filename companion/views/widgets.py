"""The small parts that pages are made of. Text given to any of them stays text."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PyQt6.QtCore import QSize, Qt, pyqtSignal
from PyQt6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut, QWheelEvent
from PyQt6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from touchline.companion.views import theme
from touchline.companion.views.icons import icon

GAP = 12
Item = QWidget | QLayout | None
"""None is a stretch."""
Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)


def set_role(widget: QWidget, role: str) -> None:
    """Choose its look from style.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished) and (style := widget.style()):
            style.unpolish(widget)
            style.polish(widget)


def named(widget: Widget, name: str) -> Widget:
    """For screen readers, where no text of its own says what it is."""
    widget.setAccessibleName(name)
    return widget


def tip(text: str) -> str:
    """A tooltip cannot be told that its text is plain, so it gets markup that shows the text as it is."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def label(text: str = "", role: str = "body", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    set_role(made, role)
    return made


class Line(QLabel):
    """A label that shortens a long name rather than widen the window."""

    def __init__(self, text: str = "", role: str = "body") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def button(text: str, on_click: Callable[[], object], role: str = "normal") -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_click())
    set_role(made, role)
    return made


def close_button(name: str, on_click: Callable[[], object]) -> QPushButton:
    made = named(button("", on_click, "quiet"), name)
    made.setIcon(icon("close"))
    made.setToolTip(name)
    return made


class Choice(QComboBox):
    def __init__(self, name: str, letters: int = 14) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(16)
        self._styled = QStyledItemDelegate(self)  # the usual one ignores the style sheet
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def showPopup(self) -> None:
        self.setItemDelegate(self._styled)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        """Scrolling down a form must not change its answers."""
        if event:
            event.ignore()


def progress_bar() -> QProgressBar:
    """It sweeps until it is given a range."""
    made = QProgressBar()
    made.setTextVisible(False)
    made.setRange(0, 0)
    return made


def shortcut(owner: QWidget, keys: str, action: Callable[[], object]) -> None:
    """Keys, separated by spaces, that work while the focus is inside `owner`."""
    made = QShortcut(owner)
    made.setKeys([QKeySequence(key) for key in keys.split()])
    made.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.activated.connect(action)


def row(*items: Item, gap: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: Item, gap: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


def _filled(box: Box, items: tuple[Item, ...], gap: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    inside = panel(layout)
    inside.setObjectName("scrolled")
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inside)
    return area


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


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


class Segments(QWidget):
    """One of a few choices, all in view. The arrow keys move between them."""

    chosen = pyqtSignal(int)

    def __init__(self, name: str, titles: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self)
        self.buttons = [button(title, lambda: None, "segment") for title in titles]
        for index, option in enumerate(self.buttons):
            option.setCheckable(True)
            self._group.addButton(option, index)
        self._group.idClicked.connect(self.chosen)
        self.setLayout(row(*self.buttons, gap=4))
        self.choose(0)

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def choose(self, index: int) -> None:
        """Without `chosen` being sent."""
        self.buttons[index].setChecked(True)


class Details(QWidget):
    """Method names and small print, folded away until they are asked for."""

    def __init__(self, text: str = "", title: str = "Details") -> None:
        super().__init__()
        self.text = label(text, "caption", wrap=True)
        self.switch = button(title, self._fold, "quiet")
        self.switch.setCheckable(True)
        self.setLayout(column(row(self.switch, None), self.text, gap=4))
        self._fold()

    def _fold(self) -> None:
        self.text.setVisible(self.switch.isChecked())
        self.switch.setIcon(icon("down" if self.switch.isChecked() else "right"))
