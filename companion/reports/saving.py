"""Writing a file whole or not at all, under a name that every system takes."""

import os
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from pathvalidate import sanitize_filename

from touchline.core.errors import TouchlineError

LONGEST_NAME_BYTES = 120


class NotSaved(TouchlineError):
    """A file that could not be written."""


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """The file appears only once it is complete. Until then, an older one of that name stays as it was."""
    unfinished = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with unfinished.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise NotSaved(
            f"{path} cannot be written: {error.strerror or error}. "
            "Close it if it is open elsewhere, or choose another folder."
        ) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def save(path: Path, content: bytes) -> None:
    with saving(path) as file:
        file.write(content)


def file_name(text: str) -> str:
    """A name without its suffix. A leading dot would hide the file, and a leading dash reads as an option."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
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
