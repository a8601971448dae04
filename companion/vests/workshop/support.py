"""A file to send to whoever helps: versions and the vests' health, and nothing about any person.

Labels and paths can hold names, times say when children train, and a whole vest id can be heard by radio.
So none of them is in it.
"""

import json
import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from touchline.companion.vests.workshop.bench import Outcome
from touchline.core.errors import TouchlineError
from touchline.core.library.raw.logs import LogStore
from touchline.firmware import VERSION

PACKAGES = ("touchline", "bleak", "esptool", "mpremote", "mpy-cross", "numpy", "PyQt6", "pyserial")
PRIVATE_STATUS = ("home", "time_ms", "last_fix_ms")


def write_bundle(path: Path, store: LogStore, tested: Sequence[Outcome]) -> None:
    """`tested` are the outcomes of self-tests."""
    logs = store.logs()
    bundle = {
        "system": platform.platform(),
        "python": platform.python_version(),
        "packages": {name: version(name) for name in PACKAGES},
        "firmware": VERSION,
        "library": {
            "vests": len(store.vests()),
            "logs": len(logs),
            "log_bytes": sum(log.size for log in logs),
            "missing_logs": sum(not log.path.is_file() for log in logs),
        },
        "boards": [_board(outcome) for outcome in tested],
    }
    try:
        path.write_text(json.dumps(bundle, indent=2) + "\n", "utf-8")
    except OSError as error:
        raise TouchlineError(
            f"{path}: it cannot be saved ({error.strerror}). Choose another place."
        ) from error


def _board(outcome: Outcome) -> dict[str, object]:
    facts: dict[str, object] = {"result": outcome.text, "self_test": outcome.parts}
    if identity := outcome.identity:
        facts |= {"id_ends": identity.vest_id[-4:], "board": identity.board, "firmware": identity.firmware}
        facts |= {"protocol": identity.protocol, "has_key": identity.key_id is not None}
    if status := outcome.status:
        facts |= {name: value for name, value in asdict(status).items() if name not in PRIVATE_STATUS}
        facts["has_had_a_fix"] = status.last_fix_ms is not None
    return facts
