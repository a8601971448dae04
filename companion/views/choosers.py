"""Asking which files to read or where one goes, and writing it away from the GUI thread."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QStandardPaths, Qt, QUrl
from PyQt6.QtGui import QDesktopServices
from PyQt6.QtWidgets import QFileDialog, QWidget

from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.work import ignore
from touchline.core.saving import file_name

if TYPE_CHECKING:
    from touchline.companion.views.work import Job
    from touchline.core.library.library import Library

KINDS = {
    "pdf": "PDF",
    "png": "Picture",
    "xlsx": "Workbook",
    "csv": "CSV",
    "zip": "ZIP archive",
    "gif": "Animated GIF",
}


def save_as(
    parent: QWidget,
    desk: Desk,
    title: str,
    suggested_name: str,
    write: Callable[[Library, Job, Path], object],
    doing: str = "Saving…",
) -> None:
    def start(path: Path) -> None:
        desk.run(
            lambda library, job: write(library, job, path),
            lambda _: announce(desk, f"Saved {path.name}.", path),
            doing=doing,
        )

    choose_target(parent, desk, title, suggested_name, start)


def choose_target(
    parent: QWidget, desk: Desk, title: str, suggested_name: str, chosen: Callable[[Path], object]
) -> None:
    """The suggested name's suffix gives the kind of file."""
    stem, _, suffix = suggested_name.rpartition(".")

    def named(name: str) -> None:
        # The dialog adds no suffix to a name with a dot in it, such as "Match 12.9".
        path = Path(name if name.lower().endswith(f".{suffix}") else f"{name}.{suffix}")
        if path != Path(name) and path.exists():
            desk.complain(f"{path.name} is there already. Choose it in the list to replace it.")
        else:
            chosen(path)

    dialog = _dialog(parent, title, named)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{KINDS.get(suffix, suffix.upper())} (*.{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{file_name(stem)}.{suffix}")
    dialog.open()


def choose_files(
    parent: QWidget,
    title: str,
    chosen: Callable[[list[Path]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
) -> None:
    dialog = _dialog(parent, title, ignore)
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, lambda name: chosen(Path(name)))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def announce(desk: Desk, text: str, path: Path) -> None:
    desk.notify(
        Notice(text, "good", ("Open", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))))
    )


def _dialog(parent: QWidget, title: str, chosen: Callable[[str], object]) -> QFileDialog:
    """It starts where the last one ended."""

    def remember(name: str) -> None:
        window.setProperty("last_folder", dialog.directory().path())
        chosen(name)

    window = parent.window() or parent
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, window.property("last_folder") or documents)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(remember)
    return dialog
