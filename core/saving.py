"""Writing a file whole or not at all, under a name that every system takes."""

import errno
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from pathvalidate import sanitize_filename

from touchline.core.errors import TouchlineError

LONGEST_NAME_BYTES = 120
UNFINISHED = ".part"


class NotSaved(TouchlineError):
    """A file that could not be written."""


@contextmanager
def replacing(path: Path, mode: int = 0o600) -> Iterator[Path]:
    """Gives an empty file to write. Only if all goes well is it flushed, and then it becomes `path`."""
    unfinished = path.with_name(path.name + UNFINISHED)
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode)
        yield unfinished
        put_in_place(unfinished, path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file that a person asked for, which others may read as they may her other documents."""
    with _explained(path), replacing(path, 0o666) as unfinished, unfinished.open("wb") as file:
        yield file


@contextmanager
def writing_outside(library_folder: Path, path: Path) -> Iterator[Path]:
    """A private file that a person asked for, made from a library."""
    if path.resolve().is_relative_to(library_folder.resolve()):
        raise NotSaved(f"{path}: this is inside the library's own folder. Choose another place.")
    with _explained(path), replacing(path) as unfinished:
        yield unfinished


def save(path: Path, content: bytes) -> None:
    with saving(path) as file:
        file.write(content)


def file_name(text: str) -> str:
    """A name without its suffix. A leading dot would hide the file, and a leading dash reads as an option."""
    words = " ".join(unicodedata.normalize("NFC", text).encode(errors="replace").decode().split())
    name = sanitize_filename(words.lstrip("./\\- "), "_", platform="universal", max_len=LONGEST_NAME_BYTES)
    return name.rstrip(". ") or "Unnamed"


def file_names(texts: Iterable[str]) -> list[str]:
    """No two are alike, even where letter case does not count."""
    taken: dict[str, str] = {}
    for name in map(file_name, texts):
        tries = (f"{name} ({number})" if number > 1 else name for number in count(1))
        free = next(one for one in tries if one.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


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


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        if not path.name:
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        yield
    except OSError as error:
        raise NotSaved(
            f"{path} cannot be written: {error.strerror or error}. "
            "Close it if it is open elsewhere, or choose another folder."
        ) from error
