"""Times half-time pulls over the mock BlueZ, with all the vests sharing 5 kB/s.

python -m tests.rig.ble_benchmark
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.rig.bluez import MockBlueZ, private_bus
from tests.rig.board import RigVest, compile_firmware
from tests.rig.sentences import run, stored_times
from touchline.companion.vests.ble import find_ble
from touchline.companion.vests.client import connect
from touchline.companion.vests.sync import sync
from touchline.companion.vests.usb import SerialTransport
from touchline.core.library.database import Database
from touchline.core.library.keys import keyring


def measure(bluez, code, folder, vests, minutes):
    database = Database(folder / "library")
    with ExitStack() as stack:
        for number in range(vests):
            vest = RigVest(code, folder / str(number), f"vest-{number}")
            instants = run(minutes * 60, seed=number).instants()
            port = stack.enter_context(
                vest.plugged_in(instants, tick_ms=1000, until_ms=minutes * 60_000 + 35_000)
            )
            with connect(SerialTransport(port)) as connected:
                connected.set_key(keyring(database))
            bluez.add(vest.world.radio)
        started = time.monotonic()
        transports = find_ble()
        scanned = time.monotonic()
        sync(database, transports)
        ended = time.monotonic()
    assert len(stored_times(database)) == vests * minutes * 60
    air_kb = sum(len(device.notified) for device in bluez.devices) / 1000
    print(f"{vests} x {minutes} min, {air_kb:.0f} kB on the air:", end=" ")
    print(f"scan {scanned - started:.1f} s, pull {ended - scanned:.1f} s", flush=True)
    bluez.devices.clear()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, private_bus(), MockBlueZ() as mock:
        mock.bytes_per_s = 5000
        compiled = compile_firmware(Path(scratch, "code"))
        measure(mock, compiled, Path(scratch, "one"), vests=1, minutes=45)
        measure(mock, compiled, Path(scratch, "squad"), vests=16, minutes=75)
