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
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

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
    made.setAutoDefault(role != "segment")  # Enter presses the button that has the focus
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


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = button(text, lambda: None)
    made.setProperty("menu", True)
    made.setMenu(menu)
    return made


def captioned(field: QWidget) -> QVBoxLayout:
    """Under its own name."""
    return column(label(field.accessibleName(), "caption"), field, gap=4)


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
