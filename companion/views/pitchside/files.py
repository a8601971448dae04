"""Tags to and from a file, for both pads."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QFileDialog, QWidget

from touchline.companion.views.choosers import choose_files, save_as
from touchline.companion.views.desk import Desk, Notice
from touchline.core.span import ALWAYS, Span

if TYPE_CHECKING:
    from touchline.companion.views.work import Job
    from touchline.core.library.library import Library


def ask_to_import(parent: QWidget, desk: Desk) -> None:
    def read(library: Library, path: Path) -> str:
        from touchline.companion.reports.tags import imported
        from touchline.core.library.said.tag_import import import_tags

        return imported(*import_tags(library, path))

    def chosen(paths: list[Path]) -> None:
        desk.change(
            lambda library: read(library, paths[0]),
            lambda text, refreshed: desk.notify(Notice(text, "good")),
            doing="Importing tags…",
        )

    choose_files(parent, "Import tags", chosen, QFileDialog.FileMode.ExistingFile)


def ask_to_export(parent: QWidget, desk: Desk, name: str = "Tags", span: Span = ALWAYS) -> None:
    def write(library: Library, job: Job, path: Path) -> None:
        from touchline.companion.reports.tables import write_table
        from touchline.companion.reports.tags import tags_table

        write_table(path, tags_table(library, span, job.check))

    save_as(parent, desk, "Export tags", f"{name}.csv", write, "Exporting tags…")
