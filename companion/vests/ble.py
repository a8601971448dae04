"""Vests over Bluetooth LE. bleak runs on one long-lived thread of its own, and is imported only there."""

import asyncio
import queue
import sys
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, TypeVar

from touchline.companion.vests.transport import LinkLost
from touchline.core.errors import TouchlineError
from touchline.firmware.wire import protocol

if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.device import BLEDevice

T = TypeVar("T")

SCAN_S = 3.0
CONNECT_S = 15.0
OPERATION_S = 10.0

NO_ADAPTER = "this computer has no Bluetooth LE that Touchline can use. Add an adapter, or sync over USB."
NO_PERMISSION = (
    "Touchline may not use Bluetooth. Allow it in the system's privacy settings, or sync over USB."
)
SWITCHED_OFF = "Bluetooth is switched off. Switch it on, or sync over USB."
NO_SERVICE = "the system's Bluetooth service is not running. Start it, or sync over USB."


class BluetoothUnavailable(TouchlineError):
    def __init__(self, advice: str) -> None:
        super().__init__(f"No Bluetooth: {advice}")


class _Loop:
    """Windows hangs bleak in a thread that a GUI has set up, and bleak wants one loop for good."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._starting = Lock()

    def run(self, work: Coroutine[Any, Any, T], timeout_s: float) -> T:
        with self._starting:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                Thread(target=self._loop.run_forever, name="bluetooth", daemon=True).start()
        done: Future[T] = asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, timeout_s), self._loop)
        return done.result()


_loop = _Loop()
_connecting = Lock()  # BlueZ fails a connection that starts while another is being made
_scanning = Lock()  # and a second scan by the same program


def find_ble(scan_s: float = SCAN_S) -> list["BleTransport"]:
    """The vests whose radio is on, strongest first."""
    try:
        with _scanning:
            return _loop.run(_scan(scan_s), scan_s + OPERATION_S)
    except Exception as error:  # each system's backend has errors of its own
        raise BluetoothUnavailable(_advice(error)) from error


async def _scan(scan_s: float) -> list["BleTransport"]:
    from bleak import BleakScanner

    found = await BleakScanner.discover(scan_s, return_adv=True, service_uuids=[protocol.SERVICE_UUID])
    return [
        BleTransport(device, advert.local_name or "")
        for device, advert in sorted(found.values(), key=lambda pair: -pair[1].rssi)
        if protocol.SERVICE_UUID in advert.service_uuids
    ]


def _advice(error: Exception) -> str:
    reason = getattr(getattr(error, "reason", None), "name", "")
    if reason == "POWERED_OFF":
        return SWITCHED_OFF
    if reason.startswith("DENIED") or isinstance(error, PermissionError) or "AccessDenied" in str(error):
        return NO_PERMISSION
    return NO_SERVICE if sys.platform == "linux" and not reason else NO_ADAPTER


class BleTransport:
    wired = False

    def __init__(self, device: "BLEDevice", advertised_name: str) -> None:
        self.place = f"Bluetooth {device.address}"
        self.vest_id = advertised_name.partition(protocol.ADVERTISED_PREFIX)[2] or None
        self._device = device
        self._client: BleakClient | None = None
        self._arrived: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

    def open(self) -> None:
        with _connecting:
            self._run(self._connect(), CONNECT_S + OPERATION_S)

    def send(self, data: bytes) -> None:
        self._run(self._write(data), OPERATION_S)

    def receive(self) -> bytes:
        try:
            data = self._arrived.get(timeout=0.1)
        except queue.Empty:
            return b""
        if data is None:
            raise _out_of_reach()
        return data

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(LinkLost):
                self._run(client.disconnect(), OPERATION_S)

    def _run(self, work: Coroutine[Any, Any, None], timeout_s: float) -> None:
        try:
            _loop.run(work, timeout_s)
        except Exception as error:  # each system's backend has errors of its own
            raise _out_of_reach() from error

    async def _connect(self) -> None:
        from bleak import BleakClient

        # A queue for each connection, so that nothing of the last one reaches the next.
        self._arrived = queue.SimpleQueue()
        arrived = self._arrived
        self._client = client = BleakClient(self._device, lambda _: arrived.put(None), timeout=CONNECT_S)
        await client.connect()
        await client.start_notify(protocol.REPLY_UUID, lambda _, data: arrived.put(bytes(data)))

    async def _write(self, data: bytes) -> None:
        client = self._client
        requests = client and client.services.get_characteristic(protocol.REQUEST_UUID)
        if not (client and requests):
            raise ConnectionError
        size = requests.max_write_without_response_size  # `mtu_size` is wrong on BlueZ
        for start in range(0, len(data), size):
            await client.write_gatt_char(requests, data[start : start + size], response=False)


def _out_of_reach() -> LinkLost:
    return LinkLost("the Bluetooth link dropped. Bring the vest closer; a long press wakes its radio.")
