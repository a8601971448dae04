"""Files dragged onto the window."""

from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QDropEvent


def dropped_paths(event: QDropEvent) -> list[Path]:
    data = event.mimeData()
    return [Path(url.toLocalFile()) for url in (data.urls() if data else []) if url.isLocalFile()]


def accept_copy(event: QDropEvent) -> None:
    """Never a move: the source would delete the coach's files."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
