"""The buttons that take a change back, and make it again."""

from PyQt6.QtWidgets import QWidget

from touchline.companion.views.desk import Desk
from touchline.companion.views.icons import icon
from touchline.companion.views.widgets import button, named, row, tip


class UndoButtons(QWidget):
    """Each is there only while it has something to do."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.undo, self.redo = button("", desk.undo, "quiet"), button("Redo", desk.redo, "quiet")
        self.undo.setIcon(icon("undo"))
        self.redo.setIcon(icon("redo"))
        self.setLayout(row(self.undo, self.redo, gap=0))
        desk.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        undo_name, redo_name = self._desk.contents.undo_name, self._desk.contents.redo_name
        self.undo.setText(f"Undo: {undo_name}")
        self.undo.setToolTip("Ctrl+Z")
        self.undo.setVisible(bool(undo_name))
        named(self.redo, f"Redo: {redo_name}")
        self.redo.setText("Redo" if undo_name else f"Redo: {redo_name}")
        self.redo.setToolTip(tip(f"Redo: {redo_name} (Ctrl+Y)"))
        self.redo.setVisible(bool(redo_name))
