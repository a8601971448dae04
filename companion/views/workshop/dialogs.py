"""The workshop's two questions: what to flash, and a vest's label and rate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from touchline.companion.vests.workshop.bench import Work
from touchline.companion.vests.workshop.fleet import Member
from touchline.companion.vests.workshop.plugs import Plug
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import Choice, Line, button, column, label, named, row, scrolling
from touchline.firmware.wire.protocol import RATES_HZ

if TYPE_CHECKING:
    from touchline.companion.vests.workshop.image import Image
    from touchline.core.library.library import Library

BOX_PX, MOST_BOXES_SHOWN = 26, 8


class FlashDialog(Dialog):
    """No board is ticked beforehand: other products share the vests' USB ids."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        boards: Sequence[Member],
        begin: Callable[[list[Plug], Callable[[Library], Work]], object],
    ) -> None:
        intro = (
            "Writes MicroPython and the vest's firmware over whatever program a board has. "
            "Get the .bin file for your XIAO board from micropython.org/download."
        )
        super().__init__(parent, "Flash boards", intro, "Flash")
        self.setMinimumWidth(540)
        self._desk, self._begin = desk, begin
        self._image: Image | None = None
        self.image = Line("None chosen", "muted")
        blank_first = sorted(boards, key=lambda member: member.vest_id is not None)
        self.boxes = {member.plug: QCheckBox(_board_text(member)) for member in blank_first if member.plug}
        self.erase = QCheckBox("Erase everything first, including a vest's label, rate and key")
        listed = scrolling(column(*self.boxes.values(), None, gap=6))
        listed.setFixedHeight(BOX_PX * min(len(self.boxes), MOST_BOXES_SHOWN))
        chooser = row(button("Choose a file…", self._choose))
        chooser.addWidget(self.image, 1)
        self.body.addLayout(column(label("MicroPython image", "heading"), chooser))
        self.body.addLayout(column(label("Boards", "heading"), listed))
        self.body.addLayout(column(label("Options", "heading"), self.erase))

    def load(self, path: Path) -> None:
        def read(library: Library) -> Image:
            from touchline.companion.vests.workshop.image import read_image

            return read_image(path)

        def show(image: Image | None, problem: str = "") -> None:
            self._image = image
            self.image.setText(
                f"MicroPython {image.version} for the {image.chip}" if image else "None chosen"
            )
            self.complain(problem)

        show(None)
        self.read(self._desk, read, show, lambda message: show(None, message))

    def submit(self) -> None:
        image, erase = self._image, self.erase.isChecked()
        plugs = [plug for plug, box in self.boxes.items() if box.isChecked()]
        if not (image and plugs):
            self.complain("Tick each board to flash." if image else "Choose a MicroPython image.")
            return

        def make_work(library: Library) -> Work:
            from touchline.companion.vests.workshop.flash import flashing

            return flashing(image, erase=erase)

        self.accept()
        self._begin(plugs, make_work)

    def _choose(self) -> None:
        mode = QFileDialog.FileMode.ExistingFile
        choose_files(self, "Choose a MicroPython image", lambda paths: self.load(paths[0]), mode)


def _board_text(member: Member) -> str:
    about = member.plug.port if member.plug and member.vest_id else member.state.lower()
    return f"{member.name} ({about})".replace("&", "&&")


class ConfigureDialog(Dialog):
    def __init__(
        self, parent: QWidget, member: Member, vests: int, save: Callable[[str | None, int, bool], object]
    ) -> None:
        intro = "Use what is written on the vest, and never a player's name. A faster rate uses more battery."
        super().__init__(parent, "Label and rate", intro)
        self._was, self._save = member.name, save
        self.label, self.rate = named(QLineEdit(member.name), "Label"), Choice("Rate")
        for rate_hz in RATES_HZ:
            self.rate.addItem(f"{rate_hz} Hz", rate_hz)
        self.rate.setCurrentIndex(self.rate.findData(member.status.rate_hz if member.status else 1))
        self.for_all = QCheckBox(f"Give this rate to all {vests} vests that are plugged in")
        fields = row(
            column(label("Label", "muted"), self.label, gap=4),
            column(label("Rate", "muted"), self.rate, gap=4),
        )
        fields.setStretch(0, 1)
        self.body.addLayout(fields)
        self.body.addWidget(self.for_all)
        self.for_all.setVisible(vests > 1)
        self.label.selectAll()
        self.label.setFocus()

    def submit(self) -> None:
        text = self.label.text()
        self._set_saving(True)
        self._save(None if text == self._was else text, self.rate.currentData(), self.for_all.isChecked())

    def end(self, refusal: str) -> None:
        """A refusal keeps it open, with what was typed."""
        self._set_saving(False)
        self.complain(refusal)
        if not refusal:
            self.accept()
