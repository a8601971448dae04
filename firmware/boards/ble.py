"""One GATT service as a stream: requests are written to one characteristic, replies notified on another."""

import errno

import bluetooth

from ..wire import const, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONNECT = const(1)
_DISCONNECT = const(2)
_WRITE = const(3)
_MTU_EXCHANGED = const(21)
_WRITE_NO_RESPONSE = const(0x04)
_WRITE_WITH_RESPONSE = const(0x08)
_NOTIFY = const(0x10)
_FLAGS = const(0x01)
_SERVICES = const(0x07)
_NAME = const(0x09)
_DEFAULT_MTU = const(23)
_MTU = const(247)
_ATT_HEADER = const(3)
_ADVERTISE_EVERY_US = const(200_000)
_MAX_WAITING_WRITES = const(32)


class BleRadio:
    def __init__(self, vest_id: bytes) -> None:
        self._name = protocol.ADVERTISED_PREFIX + vest_id.hex()
        self._ble: Any = bluetooth.BLE()
        self._peer: int | None = None
        self._mtu = _DEFAULT_MTU
        self._advertising = False
        self.connection = 0
        self._writes: list[bytes] = []

    def switch(self, on: bool) -> None:
        self._ble.active(on)
        self._meet(None)
        if on:
            self._ble.config(gap_name=self._name, mtu=_MTU)
            self._ble.irq(self._on_event)
            characteristics = (
                (bluetooth.UUID(protocol.REQUEST_UUID), _WRITE_NO_RESPONSE | _WRITE_WITH_RESPONSE),
                (bluetooth.UUID(protocol.REPLY_UUID), _NOTIFY),
            )
            service = (bluetooth.UUID(protocol.SERVICE_UUID), characteristics)
            self._request, self._reply = self._ble.gatts_register_services((service,))[0]
            self._ble.gatts_set_buffer(self._request, protocol.MAX_REQUEST_FRAME, True)

    def hang_up(self) -> None:
        if self._peer is not None:
            self._ble.gap_disconnect(self._peer)

    def read(self) -> bytes:
        if self._peer is None and not self._advertising:
            self._advertise()
        return self._writes.pop(0) if self._writes else b""

    def write(self, data: bytes) -> int:
        peer, size = self._peer, self._mtu - _ATT_HEADER
        if peer is None:
            return len(data)
        for start in range(0, len(data), size):
            try:
                self._ble.gatts_notify(peer, self._reply, data[start : start + size])
            except OSError as error:
                # Full buffers are the flow control. Anything else loses the frame, and it is asked for again.
                return start if error.errno == errno.ENOMEM else len(data)
        return len(data)

    def _advertise(self) -> None:
        uuid = bytes(reversed(bytes.fromhex(protocol.SERVICE_UUID.replace("-", ""))))
        data = _field(_FLAGS, b"\x06") + _field(_SERVICES, uuid)
        response = _field(_NAME, self._name.encode())
        self._ble.gap_advertise(_ADVERTISE_EVERY_US, adv_data=data, resp_data=response)
        self._advertising = True

    def _meet(self, peer: int | None) -> None:
        self._peer = peer
        self._mtu = _DEFAULT_MTU
        self._advertising = False
        self._writes = []
        self.connection += 1

    def _on_event(self, event: int, data: "Any") -> None:
        if event == _CONNECT:
            self._meet(data[0])
        elif event == _DISCONNECT:
            self._meet(None)
        elif event == _MTU_EXCHANGED:
            self._mtu = data[1]
        elif event == _WRITE and data[1] == self._request:
            written = self._ble.gatts_read(self._request)
            if len(self._writes) < _MAX_WAITING_WRITES:
                self._writes.append(written)


def _field(kind: int, value: bytes) -> bytes:
    return bytes((len(value) + 1, kind)) + value
