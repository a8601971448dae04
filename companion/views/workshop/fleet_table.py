"""The table of vests. While there is work on one, its state gives way to its progress."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.vests.workshop.bench import Outcome, Step
from touchline.companion.vests.workshop.fleet import CELLS, Member
from touchline.companion.vests.workshop.plugs import Plug
from touchline.companion.views import theme
from touchline.companion.views.painting import paint_text
from touchline.companion.views.table import Column, Table

STATE_PX = 176
BAR_PX = 3


class FleetTable(Table[Member]):
    def __init__(self) -> None:
        self._steps: dict[Plug, Step] = {}
        self._results: dict[str, Outcome] = {}
        super().__init__(
            [
                Column("Vest", CELLS["Vest"], self._place, tip=CELLS["Vest"], stretch=True),
                Column("State", self.state_of, tip=self.state_of, paint=self._paint_state, width_px=STATE_PX),
                Column("Battery", CELLS["Battery"], right=True),
                Column("Card", CELLS["Card"], lambda one: one.card_free_kb, right=True),
                Column("Firmware", CELLS["Firmware"], right=True),
                Column("Rate", CELLS["Rate"], _rate_hz, right=True),
                Column("Last fix", CELLS["Last fix"], lambda one: one.last_fix_s, right=True),
                Column("Last sync", CELLS["Last sync"], lambda one: one.synced_s, right=True),
            ]
        )
        self.setAccessibleName("Vests")

    def show_fleet(self, members: Sequence[Member]) -> None:
        chosen = self.current and _key(self.current)
        present = {_key(member) for member in members if member.plug}
        self._results = {key: result for key, result in self._results.items() if key in present}
        self.fill(members, lambda member: _key(member) == chosen)

    def show_step(self, step: Step) -> None:
        self._steps[step.plug] = step
        self._repaint()

    def clear_steps(self) -> None:
        self._steps.clear()
        self._repaint()

    @property
    def shows_steps(self) -> bool:
        return bool(self._steps)

    def note_results(self, outcomes: Sequence[Outcome]) -> None:
        self._results |= {one.identity.vest_id if one.identity else one.plug.port: one for one in outcomes}

    def forget_results(self) -> None:
        self._results.clear()

    def result_of(self, member: Member) -> Outcome | None:
        """Of the last work that was done on it."""
        return self._results.get(_key(member))

    def state_of(self, member: Member) -> str:
        result = self.result_of(member)
        if member.plug and result and not result.ok:
            faulty = [part for part, advice in result.parts.items() if advice]
            return f"Check the {' and '.join(faulty)}" if faulty else "Did not finish"
        return member.state

    def is_faulty(self, member: Member) -> bool:
        return bool(member.faults) or self.state_of(member) != member.state

    def _place(self, member: Member) -> int:
        return self.rows.index(member)

    def _repaint(self) -> None:
        if viewport := self.viewport():
            viewport.update()

    def _paint_state(self, painter: QPainter, cell: QRectF, member: Member) -> None:
        colours, text = theme.colours(), self.state_of(member)
        step = self._steps.get(member.plug) if member.plug else None
        if step:
            text, colour = step.doing, colours.text
            bar = QRectF(cell.left(), cell.bottom() - BAR_PX - 2, cell.width(), BAR_PX)
            painter.fillRect(bar, QColor(colours.outline))
            bar.setWidth(bar.width() * (step.share or 0))
            painter.fillRect(bar, QColor(colours.highlight))
        elif self.is_faulty(member):
            colour = colours.bad
        else:
            colour = colours.warning if member.outdated else colours.good if member.status else colours.muted
        paint_text(painter, cell, text, colour)


def _rate_hz(member: Member) -> int | None:
    return member.status.rate_hz if member.status else None


def _key(member: Member) -> str:
    return member.vest_id or member.name
