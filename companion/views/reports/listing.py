"""A titled list to print, with room to write in."""

from touchline.companion.reports.tables import Cell, Table
from touchline.companion.views.reports.paper import Paper, pdf
from touchline.companion.views.reports.printed_table import print_table
from touchline.companion.views.table import Column

ROW_PX, TEXT_PX = 34, 14


def listing_pdf(title: str, subtitle: str, table: Table, note: str = "") -> bytes:
    def column(place: int, header: str) -> Column[tuple[Cell, ...]]:
        width_px = 640 // len(table.headers)
        return Column(header, lambda row: "" if row[place] is None else str(row[place]), width_px=width_px)

    def paint(paper: Paper) -> None:
        paper.foot = title
        paper.text(paper.take(32, 0), title, 24, bold=True)
        paper.text(paper.take(20), subtitle, 13, muted=True)
        columns = [column(*pair) for pair in enumerate(table.headers)]
        print_table(paper, columns, [tuple(row) for row in table.rows], ROW_PX, size_px=TEXT_PX)
        paper.note(note)

    return pdf(title, paint)
