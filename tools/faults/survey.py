"""What a library's folder holds, read from its files alone, whatever the database says."""

from pathlib import Path

import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.library.raw.imports import read_import
from touchline.core.readers.tlog import recordings


def stored_fixes(folder: Path) -> list[Fixes]:
    logs = [one.fixes(path.stem) for path in folder.rglob("*.tlog*") for one in recordings(path.read_bytes())]
    return logs + [read_import(path)[0] for path in folder.glob("imports/*.npz")]


def files_naming(folder: Path, name: str) -> list[Path]:
    """Whether in a file's name, in its bytes, or in its packed arrays."""

    def text_of(path: Path) -> bytes:
        if path.suffix != ".npz":
            return path.read_bytes()
        with np.load(path) as arrays:
            return " ".join(str(values) for values in arrays.values() if values.dtype.kind == "U").encode()

    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if name.lower().encode() in (path.name.encode() + text_of(path)).lower()]
