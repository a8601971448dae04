"""The firmware that this Touchline carries, as the files that go into a board's flash."""

import re
import secrets
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from touchline import firmware
from touchline.companion.vests.transport import VestError

OLDEST_MICROPYTHON = (1, 29)
SOURCE = Path(firmware.__file__).parent
MAIN = SOURCE / "boards" / "main.py"
INSTALLER = SOURCE / "boards" / "installer.py"
TYPES_ONLY = SOURCE / "hardware.py"
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Or Windows would flash a console over the window for each file."""

_compiling = Lock()


def is_outdated(version: str) -> bool:
    return _numbers(version) < _numbers(firmware.VERSION)


def files(bytecode_version: int) -> dict[str, bytes]:
    """By path on the board: the firmware in a new folder, and the `main.py` that will start it from there."""
    slot = f"/touchline-{secrets.token_hex(4)}"
    modules = {f"{slot}/firmware/{name}": data for name, data in _modules(bytecode_version).items()}
    return modules | {"/main.new": f"import sys; sys.path.insert(0, {slot!r})\n".encode() + MAIN.read_bytes()}


def _modules(bytecode_version: int) -> dict[str, bytes]:
    """Bytecode spares the board's memory, but only source suits every MicroPython."""
    with _compiling:
        compiled = _compiled()
    if compiled["__init__.mpy"][1] == bytecode_version:
        return compiled
    return {name: path.read_bytes() for name, path in _sources().items()}


def _sources() -> dict[str, Path]:
    paths = set(SOURCE.rglob("*.py")) - {MAIN, INSTALLER, TYPES_ONLY}
    return {path.relative_to(SOURCE).as_posix(): path for path in sorted(paths)}


@cache
def _compiled() -> dict[str, bytes]:
    import mpy_cross

    compiled = {}
    with TemporaryDirectory() as folder:
        for name, path in _sources().items():
            # By a plain name: on Windows, mpy-cross cannot open a path with letters of another language.
            shutil.copyfile(path, Path(folder, "module.py"))
            if mpy_cross.run("-s", name, "module.py", cwd=folder, creationflags=NO_CONSOLE).wait():
                raise VestError(f"the firmware's {name} does not compile. Install Touchline again.")
            compiled[name.removesuffix(".py") + ".mpy"] = Path(folder, "module.mpy").read_bytes()
    return compiled


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]
