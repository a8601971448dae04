"""How this user likes things shown. They belong to the computer's user, not to a library."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from json import dumps, loads
from pathlib import Path

from platformdirs import user_config_path

from touchline.core.errors import TouchlineError

THEMES = {"system": "As the computer", "light": "Light", "dark": "Dark", "contrast": "High contrast"}
SPEED_UNITS_PER_MS = {"km/h": 3.6, "mph": 3600 / 1609.344}


@dataclass(frozen=True)
class Preferences:
    theme: str = "system"
    speed_unit: str = "km/h"

    @property
    def speed_per_ms(self) -> float:
        """Multiply m/s by it."""
        return SPEED_UNITS_PER_MS[self.speed_unit]


_adopted: dict[Path, Preferences] = {}


def path() -> Path:
    return _path(os.environ.get("TOUCHLINE_PREFERENCES"))


def current() -> Preferences:
    """Cheap enough to ask while painting: the file is read once."""
    file = path()
    if file not in _adopted:
        _adopted[file] = _read(file)
    return _adopted[file]


def adopt(chosen: Preferences) -> None:
    """For this run. `save` keeps them for the next."""
    _adopted[path()] = chosen


def save() -> None:
    file = path()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(dumps(asdict(current()), indent=2), "utf-8")
    except OSError as error:
        raise TouchlineError(
            f"The settings hold until Touchline closes, but cannot be saved in {file} ({error.strerror})."
        ) from error


@cache
def _path(given: str | None) -> Path:
    return Path(given) if given else user_config_path("Touchline", appauthor=False) / "preferences.json"


def _read(file: Path) -> Preferences:
    """A missing or damaged setting is no reason not to start."""
    stored = {}
    with suppress(OSError, ValueError, TypeError, RecursionError):
        stored = dict(loads(file.read_bytes()))
    allowed = {"theme": list(THEMES), "speed_unit": list(SPEED_UNITS_PER_MS)}
    return Preferences(**{name: stored[name] for name in allowed if stored.get(name) in allowed[name]})
