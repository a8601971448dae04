"""The window's table columns, on paper."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from PyQt6.QtCore import QRectF

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.reports.paper import GAP_PX, SMALL_PX, Paper
from touchline.companion.views.table import Column

Row = TypeVar("Row")
ROW_PX, TEXT_PX, TITLE_LINE_PX, PADDING_PX = 20, 11, 13, 6
WIDEST_NAME_PX = 150


def titles_px(columns: Sequence[Column[Row]]) -> float:
    return TITLE_LINE_PX * max(column.title.count("\n") + 1 for column in columns) + 5


def print_table(
    paper: Paper,
    columns: Sequence[Column[Row]],
    rows: Sequence[Row],
    row_px: float = ROW_PX,
    *,
    wrap: bool = True,
    size_px: int = TEXT_PX,
) -> None:
    """It runs on over pages, repeating its titles. Without `wrap`, text that is too long is cut short."""
    widths_px = _widths_px(paper, columns, rows, size_px)
    page = None
    for row in rows:
        cells = zip(columns, widths_px, strict=True)
        wrapped_px = (
            paper.height_of(column.text(row), width_px - 2 * PADDING_PX, size_px) + 6
            for column, width_px in cells
            if wrap and not (column.paint or column.right)
        )
        height_px = max([row_px, *wrapped_px])
        paper.need(height_px + titles_px(columns) * (page is None))
        if page != paper.number:
            page = paper.number
            _print_titles(paper, columns, widths_px)
        line = paper.take(height_px, 0)
        for column, cell in zip(columns, _cells(line, widths_px), strict=True):
            if column.paint:
                set_size(paper.painter, size_px)
                column.paint(paper.painter, cell, row)
            elif wrap and not column.right:
                paper.wrapped(cell, column.text(row), size_px)
            else:
                paper.text(cell, column.text(row), size_px, right=column.right)
        paper.rule(line, theme.colours().line)
    paper.take(0, GAP_PX)


def _print_titles(paper: Paper, columns: Sequence[Column[Row]], widths_px: Sequence[float]) -> None:
    line = paper.take(titles_px(columns), 0)
    for column, cell in zip(columns, _cells(line, widths_px), strict=True):
        parts = column.title.split("\n")
        for above, part in zip(range(len(parts), 0, -1), parts, strict=True):
            area = QRectF(cell.left(), cell.bottom() - 3 - above * TITLE_LINE_PX, cell.width(), TITLE_LINE_PX)
            paper.text(area, part, SMALL_PX, muted=True, right=column.right)
    paper.rule(line, theme.colours().outline)


def _cells(line: QRectF, widths_px: Sequence[float]) -> list[QRectF]:
    lefts_px = accumulate(widths_px, initial=line.left())
    return [
        QRectF(left_px + PADDING_PX, line.top(), width_px - 2 * PADDING_PX, line.height())
        for left_px, width_px in zip(lefts_px, widths_px, strict=False)
    ]


def _widths_px(
    paper: Paper, columns: Sequence[Column[Row]], rows: Sequence[Row], size_px: int
) -> list[float]:
    """Each column's need, with what is spare going mostly to those that stretch."""

    def need_px(column: Column[Row]) -> float:
        texts = () if column.paint else map(column.text, rows)
        widest_px = min(max((paper.width_of(text, size_px) for text in texts), default=0), WIDEST_NAME_PX)
        return max(
            max(widest_px, paper.width_of(column.title, SMALL_PX)) + 2 * PADDING_PX + 2, column.width_px
        )

    needs_px = [need_px(column) for column in columns]
    spare_px = paper.room.width() - sum(needs_px)
    if spare_px < 0:
        shares = [
            float(column.stretch or bool(column.paint)) * need
            for column, need in zip(columns, needs_px, strict=True)
        ]
    else:
        shares = [1 + 3 * column.stretch * (1 + 9 * (place > 0)) for place, column in enumerate(columns)]
    shares = shares if any(shares) else needs_px
    return [need + spare_px * share / sum(shares) for need, share in zip(needs_px, shares, strict=True)]
