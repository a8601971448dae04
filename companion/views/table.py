"""A sortable table of any values, described by its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

from PyQt6.QtCore import QModelIndex, QRectF, QSignalBlocker, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PyQt6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from touchline.companion import words
from touchline.companion.views.widgets import tip

Row = TypeVar("Row")
ROWS_AT_ONCE = 100
"""A long table is written in turns, so that the window stays alive."""
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
NARROWEST_STRETCH_PX = 112
PADDING_PX = 12
STRETCH_SHARES = 8
"""Of the spare width, where any other column gets one."""


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    text: Callable[[Row], str] = lambda row: ""
    key: Callable[[Row], float | None] | None = None
    """What it sorts by, if not its text."""
    tip: Callable[[Row], str] | None = None
    paint: Callable[[QPainter, QRectF, Row], None] | None = None
    """Draws in the cell, in place of its text."""
    about: str = ""
    stretch: bool = False
    right: bool = False
    width_px: int = 0

    @staticmethod
    def of_figure(
        title: str,
        figure: Callable[[Row], float | None],
        digits: int = 0,
        *,
        about: str = "",
        stretch: bool = False,
    ) -> "Column[Row]":
        return Column(
            title,
            lambda row: words.figure(figure(row), digits),
            figure,
            about=about,
            stretch=stretch,
            right=True,
        )

    def rank(self, row: Row) -> float | str:
        key = self.key(row) if self.key else words.in_counting_order(self.text(row))
        return -inf if key is None else key

    def item(self, row: Row) -> QStandardItem:
        text = self.text(row)
        item = QStandardItem("" if self.paint else text)
        if self.paint:
            item.setAccessibleText(text)
        if self.tip:
            item.setToolTip(tip(self.tip(row)))
        if self.right:
            item.setTextAlignment(RIGHT)
        return item


class Table(QTreeView, Generic[Row]):
    """Ctrl+Left and Ctrl+Right sort by the next column, and Ctrl+Up turns the order round."""

    chosen = pyqtSignal(object)
    opened = pyqtSignal(object)

    def __init__(self, columns: Sequence[Column[Row]], *, descending: bool = False) -> None:
        super().__init__()
        self.columns = columns
        self.rows: Sequence[Row] = ()
        self._sorted_by, self._descending = columns[0].title, descending
        self._least_px: list[int] = []
        self._model = QStandardItemModel(self)
        self._shown: list[Row] = []
        self._written = 0
        self._next_turn = QTimer(self)
        self._next_turn.setSingleShot(True)
        self._next_turn.timeout.connect(self._write)
        self._painter = _Painter(self)
        self._header = QHeaderView(Qt.Orientation.Horizontal)
        self.setHeader(self._header)
        self.setModel(self._model)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self._header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._header.setResizeContentsPrecision(ROWS_AT_ONCE)
        self._header.setSectionsClickable(True)
        self._header.sectionClicked.connect(self.sort_by)
        self.activated.connect(lambda index: self.opened.emit(self.row_at(index)))

    def fill(self, rows: Sequence[Row], select: Callable[[Row], bool] = lambda row: False) -> None:
        self.rows, self._least_px = rows, []
        self._model.setRowCount(0)
        self._shown = list(rows)
        self._model.setColumnCount(len(self.columns))
        self._model.setRowCount(len(rows))
        for place, column in enumerate(self.columns):
            self.setItemDelegateForColumn(place, self._painter if column.paint else None)
        self._sort()
        self.select(select)

    @property
    def current(self) -> Row | None:
        return self.row_at(self.currentIndex()) if self.currentIndex().isValid() else None

    def select(self, wanted: Callable[[Row], bool]) -> None:
        """The first row that is wanted, or else the first."""
        place = next((place for place, row in enumerate(self._shown) if wanted(row)), 0)
        self.setCurrentIndex(self._model.index(place, 0))

    def row_at(self, index: QModelIndex) -> Row:
        return self._shown[index.row()]

    def order_by(self, place: int) -> None:
        """Rising, from the next `fill`."""
        self._sorted_by, self._descending = self.columns[place].title, False

    def sort_by(self, place: int) -> None:
        """Figures start with the largest. Asking again turns the order round."""
        column = self.columns[place]
        self._descending = not self._descending if column.title == self._sorted_by else column.right
        self._sorted_by = column.title
        before = self.current
        self._sort()
        with QSignalBlocker(self):  # it is the same row, so nothing is newly chosen
            self.select(lambda row: row is before)

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self.chosen.emit(self.row_at(current))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: 0, Qt.Key.Key_Right: 1}
        if event and event.key() in steps and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.sort_by((self._sorted_place() + steps[event.key()]) % len(self.columns))
        elif event and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current is not None:
            self.opened.emit(self.current)  # macOS does not activate a row on Return
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(sum(self._least_px), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Qt's own stretching would squeeze the names to nothing before it scrolled."""
        viewport = self.viewport()
        spare_px = max(viewport.width() - sum(self._least_px), 0) if viewport else 0
        shares = [STRETCH_SHARES if column.stretch else 1 for column in self.columns]
        for place, (least_px, share) in enumerate(zip(self._least_px, shares, strict=False)):
            self.setColumnWidth(place, least_px + spare_px * share // sum(shares))

    def _sorted_place(self) -> int:
        return next((place for place, one in enumerate(self.columns) if one.title == self._sorted_by), 0)

    def _sort(self) -> None:
        sorted_place = self._sorted_place()
        self._least_px = []
        self._shown.sort(key=self.columns[sorted_place].rank, reverse=self._descending)
        self._written = 0
        self._write()
        for place, column in enumerate(self.columns):
            arrow = (" ↓" if self._descending else " ↑") if place == sorted_place else ""
            heading = QStandardItem(column.title + arrow)
            side = Qt.AlignmentFlag.AlignRight if column.right else Qt.AlignmentFlag.AlignLeft
            heading.setTextAlignment(side | Qt.AlignmentFlag.AlignBottom)
            heading.setToolTip(tip(column.about))
            self._model.setHorizontalHeaderItem(place, heading)
            title_px = self.fontMetrics().size(0, heading.text()).width() + PADDING_PX
            cells_px = NARROWEST_STRETCH_PX if column.stretch else self.sizeHintForColumn(place)
            self._least_px.append(max(title_px, cells_px, column.width_px))
        self._share_width()

    def _write(self) -> None:
        rows = self._shown[self._written : self._written + ROWS_AT_ONCE]
        with QSignalBlocker(self._model):  # each item would have the view laid out again
            for number, row in enumerate(rows, self._written):
                for place, column in enumerate(self.columns):
                    self._model.setItem(number, place, column.item(row))
        self._written += len(rows)
        if viewport := self.viewport():
            viewport.update()
        if self._written < len(self._shown):
            self._next_turn.start()


class _Painter(QStyledItemDelegate, Generic[Row]):
    def __init__(self, table: Table[Row]) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        super().paint(painter, option, index)
        if painter and (paint := self._table.columns[index.column()].paint):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(option.font)
            paint(painter, QRectF(option.rect).adjusted(7, 0, -7, -2), self._table.row_at(index))
            painter.restore()
