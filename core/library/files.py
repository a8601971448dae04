"""Writing a file so that a crash leaves either the old one or the new."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from touchline.core.errors import TouchlineError

UNFINISHED = ".part"
STAGING = "staging"
"""The folder in the library where a backup or a restore is put together."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a private, empty file to write. If all goes well, it is flushed and becomes `path`."""
    unfinished = path.with_name(path.name + UNFINISHED)
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        yield unfinished
        put_in_place(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def writing_outside(library_folder: Path, path: Path) -> Iterator[Path]:
    """As `replacing`, for a file that a person asked for."""
    if path.resolve().is_relative_to(library_folder.resolve()):
        raise TouchlineError(f"{path}: this is inside the library's own folder. Choose another place.")
    try:
        with replacing(path) as unfinished:
            yield unfinished
    except OSError as error:
        raise TouchlineError(
            f"{path}: this cannot be written ({error.strerror}). Choose another place, or make room."
        ) from error


def put_in_place(written: Path, path: Path) -> None:
    with written.open("r+b") as file:
        os.fsync(file.fileno())
    written.replace(path)
    sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
