"""Questions for the coach. None blocks: each is shown with `open()`, and answers through a callback."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtWidgets import QDialog, QLineEdit, QWidget

from touchline.companion.views.desk import Desk
from touchline.companion.views.widgets import GAP, button, column, label, named, row, set_role
from touchline.companion.views.work import Job, ignore

if TYPE_CHECKING:
    from touchline.core.library.library import Library

T = TypeVar("T")


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, intro: str = "", action: str = "Save") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.body = column(gap=GAP)
        self.problem = label(role="bad", wrap=True)
        self.cancel, self.action = button("Cancel", self.reject), button(action, self.submit, "primary")
        self.buttons = row(None, self.cancel, self.action)
        introduction = label(intro, "muted", wrap=True)
        whole = column(column(label(title, "figure"), introduction, gap=4), gap=14)
        whole.addLayout(self.body, 1)
        whole.addWidget(self.problem)
        whole.addLayout(self.buttons)
        whole.setContentsMargins(22, 18, 22, 18)
        self.setLayout(whole)
        self.action.setDefault(True)
        introduction.setVisible(bool(intro))
        self.problem.hide()
        self._saving = False
        self._reading: Job | None = None

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(self.minimumSize())

    def event(self, event: QEvent | None) -> bool:
        """A window does not make room for wrapped text by itself."""
        handled, kinds = super().event(event), (QEvent.Type.LayoutRequest, QEvent.Type.Resize)
        if event and event.type() in kinds and (layout := self.layout()) and layout.hasHeightForWidth():
            self.setMinimumHeight(layout.minimumHeightForWidth(self.width()))
        return handled

    def open(self) -> None:
        """Placed here, since one that grows while the desktop is still placing it lands in a corner."""
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.adjustSize()
        if (parent := self.parentWidget()) and (window := parent.window()):
            self.move(window.pos() + window.rect().center() - self.rect().center())
        super().open()

    def fit(self, width_px: int, height_px: int) -> None:
        """That size, or as tall as the window beneath allows."""
        window = parent.window() if (parent := self.parentWidget()) else None
        self.resize(width_px, min(height_px, window.height() - 10) if window else height_px)

    def submit(self) -> None:
        self.accept()

    def complain(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))

    def read(
        self,
        desk: Desk,
        work: Callable[[Library], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        """Only the latest is answered, and only while the dialog is open."""
        self._reading = desk.read(work, done, failed=failed, key=self)

    def save(
        self,
        desk: Desk,
        work: Callable[[Library], T],
        done: Callable[[T], object] = ignore,
        *,
        undo: str = "",
    ) -> None:
        """Stays open until the change is made, so that a refusal costs none of what was typed."""

        def saved(value: T, refreshed: object) -> None:
            self._set_saving(False)
            self.accept()
            done(value)

        def refused(message: str) -> None:
            self._set_saving(False)
            self.complain(message)

        if not self._saving:
            self._set_saving(True)
            desk.change(work, saved, failed=refused, undo=undo)

    def done(self, result: int) -> None:
        if not self._saving:
            if self._reading:
                self._reading.abandon()
            super().done(result)
            self.deleteLater()

    def _set_saving(self, saving: bool) -> None:
        self._saving = saving
        self.action.setDisabled(saving)
        self.cancel.setDisabled(saving)


class NameDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        title: str,
        name: str,
        work: Callable[[Library, str], T],
        done: Callable[[T], object] = ignore,
    ) -> None:
        super().__init__(parent, title)
        self.name = named(QLineEdit(name), "Name")
        self.name.setPlaceholderText("Name")
        self.name.selectAll()
        self.body.addWidget(self.name)
        self.name.setFocus()
        self._desk, self._work, self._done = desk, work, done

    def submit(self) -> None:
        name = self.name.text()
        self.save(self._desk, lambda library: self._work(library, name), self._done)


class ConfirmDialog(Dialog):
    """Before a change that cannot be undone. Enter cancels."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        title: str,
        intro: str,
        action: str,
        work: Callable[[Library], object],
    ) -> None:
        super().__init__(parent, title, intro, action)
        self._desk, self._work = desk, work
        set_role(self.action, "danger")
        self.cancel.setDefault(True)
        self.cancel.setFocus()

    def submit(self) -> None:
        self.save(self._desk, self._work)
