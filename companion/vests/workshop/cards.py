"""Vests' cards that are in the laptop itself."""

import re
from pathlib import Path

import psutil

from touchline.core.errors import TouchlineError

FAT = ("vfat", "msdos", "fat", "fat32")  # as Linux, macOS and Windows call it
NO_CARD = (
    "No card with logs was found. Put it in, and open it once in your file manager so that it is mounted. "
    "Or import it as a folder."
)
_DIGITS = "[0-9]" * 6
_LOG = re.compile(r"[^.].*\.tlog|datalog\.txt|m-[0-9a-f]{6}\.nme", re.IGNORECASE)


def logs_on_cards() -> list[Path]:
    """Only the places that loggers write to are looked at, so a stick's other files are never read."""
    drives = (Path(one.mountpoint) for one in psutil.disk_partitions() if one.fstype.lower() in FAT)
    paths = sorted(path for drive in drives for path in _logs(drive))
    if not paths:
        raise TouchlineError(NO_CARD)
    return paths


def _logs(drive: Path) -> list[Path]:
    try:
        paths = [*drive.iterdir(), *drive.glob(f"{_DIGITS}/{_DIGITS}/*")]
    except OSError:  # such as the system's own EFI partition
        return []
    return [path for path in paths if _LOG.fullmatch(path.name)]
