"""Label, rate and key. They live in the board's flash, apart from the code, and outlast an update."""

import json

from .wire.protocol import RATES_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Disk

FILE = "settings.json"


class Settings:
    def __init__(self, flash: "Disk", vest_id: bytes) -> None:
        self._flash = flash
        self._values: dict[str, object] = {}
        self._default_label = "vest-" + vest_id[-2:].hex()
        try:
            self._values.update(json.loads(flash.read(FILE, 0, max(flash.size(FILE), 0)).decode()))
            self._adopt()
        except (OSError, ValueError, TypeError):
            self._values = {}  # a new vest has none, and damaged ones must not stop it recording
            self._adopt()

    def change(self, values: dict[str, object]) -> None:
        changed = dict(self._values)
        changed.update(values)
        self._flash.replace(FILE, json.dumps(changed).encode())
        self._values = changed
        self._adopt()

    def _adopt(self) -> None:
        rate_hz = self._values.get("rate_hz")
        self.rate_hz = rate_hz if isinstance(rate_hz, int) and rate_hz in RATES_HZ else 1
        self.label = str(self._values.get("label", self._default_label))
        self.key = bytes.fromhex(str(self._values.get("key", "")))
        self.home = bytes.fromhex(str(self._values.get("home", "")))
