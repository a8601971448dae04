"""Giving a session its pitch by the four corners."""

from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from touchline.companion import words
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import button, label, named, row
from touchline.core.arrays import Floats
from touchline.core.readers import parse_corners, read_corners
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session

INTRO = (
    "Type or paste the latitude and longitude of the four corners, in any order. Most map apps copy them "
    "when you press on a spot. The pitch is remembered for next time."
)
UNDO = "change the pitch"


class CornersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, session: Session) -> None:
        super().__init__(parent, "Set the pitch", INTRO)
        self._desk, self._session = desk, session
        self.setMinimumWidth(540)
        self.corners = named(QPlainTextEdit(), "Corners")
        self.corners.setPlaceholderText("One corner on each line, such as 43.35496, -5.92319")
        self.corners.setTabChangesFocus(True)
        self.corners.setFixedHeight(112)
        self.size_line = label(f"Now: {words.pitch_line(session.pitch)}", "muted")
        self.body.addWidget(self.corners)
        self.body.addLayout(row(self.size_line, None, button("From a file…", self._choose, "quiet")))
        if session.pitch.source == "corners":
            self._fill(session.pitch.corners_deg)
        self.corners.textChanged.connect(self._preview)
        self.corners.setFocus()

    def submit(self) -> None:
        text = self.corners.toPlainText()
        self.save(
            self._desk,
            lambda library: library.corrections.set_pitch(self._session, _pitch_in(text)),
            undo=UNDO,
        )

    def read_file(self, paths: list[Path]) -> None:
        self.read(self._desk, lambda library: read_corners(paths[0]), self._fill, self.complain)

    def _choose(self) -> None:
        choose_files(self, "The pitch's corners", self.read_file, QFileDialog.FileMode.ExistingFile)

    def _fill(self, corners_deg: Floats) -> None:
        self.corners.setPlainText("\n".join(f"{lat:.7f}, {lon:.7f}" for lat, lon in corners_deg))

    def _preview(self) -> None:
        """Half-typed corners are no mistake, so only saving complains."""
        text = self.corners.toPlainText()
        self.complain("")
        self.read(
            self._desk,
            lambda library: words.pitch_line(_pitch_in(text)),
            self.size_line.setText,
            lambda message: self.size_line.setText("Not a pitch yet"),
        )


def _pitch_in(text: str) -> Pitch:
    return Pitch.from_corners(parse_corners(text))
