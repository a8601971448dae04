"""A mock BlueZ on a private dbus-daemon, whose devices are vests in the rig. bleak runs on it unmodified."""

import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest

from tests.rig.board import program
from touchline.firmware.wire import protocol

ADAPTER = "/org/bluez/hci0"
CONFIG = """<busconfig><listen>unix:path={}</listen><auth>EXTERNAL</auth><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


@contextmanager
def private_bus():
    """Points this process at a bus of its own, so that no test can reach a real adapter."""
    if sys.platform != "linux":
        pytest.skip("bleak uses BlueZ only on Linux")
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        config = Path(folder, "bus.conf")
        config.write_text(CONFIG.format(Path(folder, "bus")))
        command = [program("dbus-daemon"), "--nofork", "--print-address", f"--config-file={config}"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as daemon:
            try:
                patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", daemon.stdout.readline().strip())
                yield
            finally:
                daemon.kill()


class Device:
    """One vest's end of the air. Tests set how bad it is."""

    def __init__(self, radio, number, *, mtu=247, loss=0.0, drop_link_after=()):
        self.radio, self.mtu, self.loss = radio, mtu, loss
        self.drop_link_after = list(drop_link_after)  # bytes notified
        self.address = f"C0:00:00:00:{number // 256:02X}:{number % 256:02X}"
        self.path = f"{ADAPTER}/dev_{self.address.replace(':', '_')}"
        self.connected = self.known = False
        self.connections = 0
        self.notified = bytearray()
        self.random = random.Random(number)

    def advertised(self):
        fields, data = {}, self.radio.advertisement
        while data:
            fields[data[1]], data = data[2 : data[0] + 1], data[data[0] + 1 :]
        return fields[0x09].decode(), str(uuid.UUID(bytes=fields[0x07][::-1]))


class MockBlueZ:
    def __init__(self):
        self.devices = []
        self.bytes_per_s = None
        """Shared by all the devices, if set."""
        self.refusal = None
        """A D-Bus error to answer a scan with."""
        self._objects = {ADAPTER: {"org.bluez.Adapter1": _adapter_properties()}}
        self._numbers = iter(range(1, 65536))
        self._scanning = False
        self._air_free_at = 0.0
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        self._loop.run_until_complete(self._claim_name())
        self._stopping = False
        self._thread = Thread(target=self._loop.run_until_complete, args=(self._carry(),))
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping = True
        self._thread.join()
        self._loop.close()

    def add(self, radio, **quality):
        self.devices.append(device := Device(radio, next(self._numbers), **quality))
        return device

    def power(self, on):
        self._loop.call_soon_threadsafe(self._change, ADAPTER, "Powered", "b", on)
        time.sleep(0.2)

    async def _claim_name(self):
        from dbus_fast.aio import MessageBus

        self._bus = await MessageBus(os.environ["DBUS_SYSTEM_BUS_ADDRESS"]).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")

    def _answer(self, call):
        from dbus_fast import Message, MessageType

        if call.message_type != MessageType.METHOD_CALL:
            return None
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [self._objects])
        device = next((each for each in self.devices if call.path.startswith(each.path)), None)
        if call.member == "StartDiscovery" and self.refusal:
            return Message.new_error(call, self.refusal, "Rejected")
        if call.member in ("StartDiscovery", "StopDiscovery"):
            self._scanning = call.member == "StartDiscovery"
        elif call.member == "Connect" and device.radio.advertisement:
            self._connect(device)
        elif call.member == "Disconnect":
            self._disconnect(device)
        elif call.member in ("Connect", "StartNotify", "WriteValue") and not device.connected:
            return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        elif call.member == "WriteValue":
            assert len(call.body[0]) <= device.mtu - 3
            if device.random.random() >= device.loss:
                device.radio.write(bytes(call.body[0]))
        return Message.new_method_return(call)

    def _connect(self, device):
        device.radio.connect(device.mtu)
        device.connected = True
        device.connections += 1
        service = f"{device.path}/service0010"
        self._publish(service, "GattService1", UUID=("s", protocol.SERVICE_UUID), Device=("o", device.path))
        for name, identifier, flag in (
            ("char0011", protocol.REQUEST_UUID, "write-without-response"),
            ("char0013", protocol.REPLY_UUID, "notify"),
        ):
            facts = {"UUID": ("s", identifier), "Service": ("o", service), "Flags": ("as", [flag])}
            self._publish(f"{service}/{name}", "GattCharacteristic1", **facts, MTU=("q", device.mtu))
        for name in ("Connected", "ServicesResolved"):
            self._change(device.path, name, "b", True)

    def _disconnect(self, device):
        device.radio.disconnect()
        device.connected = False
        for name in ("ServicesResolved", "Connected"):
            self._change(device.path, name, "b", False)

    async def _carry(self):
        advertised_at = 0.0
        while not self._stopping:
            if self._scanning and time.monotonic() - advertised_at > 0.1:
                advertised_at = time.monotonic()
                for device in self.devices:
                    self._advertise(device)
            carried = [await self._notify(device) for device in self.devices if device.connected]
            await asyncio.sleep(0 if any(carried) else 0.003)
        self._bus.disconnect()
        await asyncio.sleep(0)

    def _advertise(self, device):
        if not device.radio.advertisement:
            return
        if not device.known:
            name, service = device.advertised()
            texts = {"Address": device.address, "Name": name, "Alias": name}
            flags = dict.fromkeys(("Paired", "Connected", "ServicesResolved"), ("b", False))
            facts = {key: ("s", text) for key, text in texts.items()} | flags
            self._publish(device.path, "Device1", **facts, Adapter=("o", ADAPTER), UUIDs=("as", [service]))
            device.known = True
        self._change(device.path, "RSSI", "n", -60)

    async def _notify(self, device):
        due = device.drop_link_after and len(device.notified) >= device.drop_link_after[0]
        if due or not device.radio.connected:
            del device.drop_link_after[: bool(due)]
            self._disconnect(device)
        if not (device.connected and device.radio.notifications):
            return False
        queued_at, data = device.radio.notifications.popleft()
        device.notified += data
        if self.bytes_per_s:
            self._air_free_at = max(self._air_free_at, queued_at) + len(data) / self.bytes_per_s
            await asyncio.sleep(self._air_free_at - time.monotonic())
        if device.random.random() >= device.loss:
            self._change(f"{device.path}/service0010/char0013", "Value", "ay", data)
        return True

    def _publish(self, path, interface, **properties):
        from dbus_fast import Variant

        self._objects[path] = {f"org.bluez.{interface}": {k: Variant(*v) for k, v in properties.items()}}
        self._signal("/", "ObjectManager", "InterfacesAdded", "oa{sa{sv}}", [path, self._objects[path]])

    def _change(self, path, name, signature, value):
        from dbus_fast import Variant

        [(interface, properties)] = self._objects[path].items()
        properties[name] = Variant(signature, value)
        self._signal(
            path, "Properties", "PropertiesChanged", "sa{sv}as", [interface, {name: properties[name]}, []]
        )

    def _signal(self, path, interface, member, signature, body):
        from dbus_fast import Message

        self._bus.send(Message.new_signal(path, f"org.freedesktop.DBus.{interface}", member, signature, body))


def _adapter_properties():
    from dbus_fast import Variant

    return {
        "Address": Variant("s", "C0:FF:EE:00:00:01"),
        "Powered": Variant("b", True),
        "Roles": Variant("as", ["central"]),
    }
