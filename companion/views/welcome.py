"""What an empty library shows: the three ways to a first session."""

from PyQt6.QtCore import QProcess
from PyQt6.QtWidgets import QFileDialog, QPushButton, QWidget

from touchline.companion.views.cards import Card, Glyph
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.places import SQUAD, VESTS
from touchline.companion.views.widgets import GAP, button, column, label, panel, row

WIDEST_PX = 900


class Welcome(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        files = QFileDialog.FileMode.ExistingFiles
        demo = _way(
            "play",
            "Look around first",
            "A few weeks of a simulated club, in a window of its own. Nothing is kept.",
            button("Open the demo", self._start_demo, "primary"),
        )
        vests = _way(
            "vests",
            "Plug in the vests",
            "Switch them on and connect them by USB. They sync by themselves.",
            button("Go to the vests", lambda: VESTS.visit(desk)),
        )
        trackers = _way(
            "import",
            "Use other trackers",
            "Choose files from any GPS tracker or watch, or drop them on this window.",
            button("Import files…", lambda: desk.import_wanted.emit(files)),
        )
        ways = row(gap=GAP)
        for way in (demo, vests, trackers):
            ways.addWidget(way, 1)
        demo.setHidden(desk.demo is not None)
        squad = button("Add your squad", lambda: SQUAD.visit(desk), "quiet")
        promise = "See who played how long, how far they ran and where. Everything stays on this computer."
        middle = panel(
            column(
                column(label("Welcome to Touchline", "hero"), label(promise, "lead", wrap=True), gap=4),
                ways,
                row(label("Names can be typed, pasted or imported, now or later.", "muted"), squad, None),
                gap=22,
            )
        )
        middle.setMaximumWidth(WIDEST_PX)
        centred = row(None, None)
        centred.insertWidget(1, middle, 100)
        self.setLayout(column(None, centred, None, None))

    def _start_demo(self) -> None:
        """In a process of its own, which is never told where this library is."""
        from touchline.companion.demo import command_line

        started, _ = QProcess.startDetached(*command_line())
        if started:
            self._desk.notify(Notice("The demo is opening in a window of its own.", topic="demo"))
        else:
            self._desk.complain("The demo did not start. Run `touchline demo` in a terminal to see why.")


def _way(icon_name: str, title: str, text: str, action: QPushButton) -> Card:
    parts = Glyph(icon_name, 32), label(title, "heading"), label(text, "muted", wrap=True)
    return Card(column(*parts, None, action, gap=10), padding=18)
