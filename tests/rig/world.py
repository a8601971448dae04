"""Everything around the chip: clock, receiver, card, battery, button, light and radio."""

import errno
import os
import struct
import time
from collections import deque
from dataclasses import dataclass, field
from threading import Event

REQUEST = struct.Struct("<16siii")
REPLY = struct.Struct("<7i")
INDOORS = b"$GPRMC,,V,,,,,,,,,,N*53\r\n"
UART_BUFFER = 8192
LIGHT_PIN = 8
PEER, REQUEST_HANDLE, REPLY_HANDLE = 7, 21, 23  # on the C3, the connection's handle is not 0
NOTIFY_BUFFERS = 12
ENOMEM_ON_BOARD = 12


class PowerOff(Exception):
    pass


class Radio:
    """The board's Bluetooth stack. The methods without `ble_` are for the other end of the air."""

    def __init__(self):
        self.advertisement = None
        self.connected = False
        self.notifications = deque()
        self.interrupts = deque()
        self._writes = deque()
        self._mtu = self._top_mtu = 23
        self._room = 20

    def connect(self, mtu):
        self.advertisement, self._mtu = None, min(mtu, self._top_mtu)
        self.notifications.clear()
        self._writes.clear()
        self.connected = True
        self.interrupts.append((1, PEER, 0))
        if self._mtu > 23:
            self.interrupts.append((21, PEER, self._mtu))

    def disconnect(self):
        if self.connected:
            self.connected = False
            self.interrupts.append((2, PEER, 0))

    def write(self, data):
        self._writes.append(data[: self._room])
        self.interrupts.append((3, PEER, REQUEST_HANDLE))

    def ble_active(self, *_):
        self.advertisement, self.connected = None, False

    def ble_config(self, mtu, *_):
        self._top_mtu = mtu

    def ble_buffer(self, size, *_):
        self._room = size

    def ble_advertise(self, first_size, _, data):
        assert max(first_size, len(data) - first_size) <= 31
        self.advertisement = data

    def ble_disconnect(self, *_):
        self.disconnect()

    def ble_read(self, *_):
        return self._writes.popleft() if self._writes else b""

    def ble_notify(self, peer, handle, data):
        if not self.connected or (peer, handle) != (PEER, REPLY_HANDLE):
            return errno.ENOTCONN
        if len(self.notifications) >= NOTIFY_BUFFERS:
            return ENOMEM_ON_BOARD
        # The real one also cuts it short in silence.
        self.notifications.append((time.monotonic(), data[: self._mtu - 3]))
        return 0


@dataclass
class World:
    """Time is simulated until `until_ms`. Then the power goes, or with `serve`, real time takes over."""

    card: object
    instants: list
    """What the receiver says, one entry each `gps_period_ms`."""
    until_ms: int
    serve: bool = False
    tick_ms: int = 100
    """The shortest sleep, which keeps long runs quick."""
    events: list = field(default_factory=list)
    """(ms, name, value): sets one of the fields below at that time."""
    gps_period_ms: int = 1000
    gps_silent: bool = False
    card_in: bool = True
    card_failing: bool = False
    stall_ms: int = 0
    cut_at_write: int = -1
    cut_destroys: bool = False
    battery_mv: int = 4000
    button_down: bool = False
    weigh_every_ms: int = 0

    def __post_init__(self):
        self.events = sorted(self.events, key=lambda event: event[0])
        self.now_ms = self.sector_writes = self.instants_sent = self.uart_dropped = self.watchdog_ms = 0
        self.light, self.radio_switched, self.heap = [], [], []
        self.radio = Radio()
        self.serving = Event()
        self.ending = self.watchdog_armed_ms = None
        self._uart = bytearray()
        self._card_stale = False
        self._slept_ms = 0
        self._real_origin_s = None

    def run(self, requests, replies):
        """Answer the chip until the power goes or it dies."""
        try:
            while head := requests.read(REQUEST.size):
                name, a, b, size = REQUEST.unpack(head)
                name = name.rstrip(b"\0").decode()
                result = (getattr(self, name, None) or getattr(self.radio, name))(a, b, requests.read(size))
                data = result if isinstance(result, bytes) else b""
                ticks = (self.now_ms - 60_000) % 2**30  # wraps after a minute, as a board's does after days
                inputs = (
                    not self.button_down,
                    self.battery_mv * 500,
                    len(self._uart),
                    len(self.radio.interrupts),
                )
                os.write(replies, REPLY.pack(1 if data else result or 0, len(data), ticks, *inputs) + data)
        except (PowerOff, BrokenPipeError) as ending:
            self.ending = str(ending)
        finally:
            self.serving.set()

    def pass_time(self, ms):
        self.now_ms += ms
        while self.events and self.events[0][0] <= self.now_ms:
            setattr(self, *self.events.pop(0)[1:])
        self._card_stale |= not self.card_in
        while (self.instants_sent + 1) * self.gps_period_ms <= self.now_ms:
            said = self.instants[self.instants_sent] if self.instants_sent < len(self.instants) else INDOORS
            self.instants_sent += 1
            if not self.gps_silent:
                self._uart += said
                self.uart_dropped += max(len(self._uart) - UART_BUFFER, 0)
                del self._uart[UART_BUFFER:]

    def sleep(self, ms, *_):
        """True asks the chip to weigh its heap."""
        # The firmware feeds its watchdog at least as often as it sleeps.
        if self.watchdog_ms and self.now_ms - self._slept_ms > self.watchdog_ms:
            raise PowerOff("watchdog")
        if self.now_ms < self.until_ms:
            self.pass_time(ms and max(ms, self.tick_ms))
        elif self.serve:
            self._real_origin_s = self._real_origin_s or time.monotonic() - self.now_ms / 1000
            self.serving.set()
            time.sleep(ms / 1000)
            self.pass_time(max(int((time.monotonic() - self._real_origin_s) * 1000) - self.now_ms, 0))
        else:
            raise PowerOff("done")
        self._slept_ms = self.now_ms
        return bool(self.weigh_every_ms) and self.now_ms >= (len(self.heap) + 1) * self.weigh_every_ms

    def weigh(self, used_bytes, *_):
        self.heap.append(used_bytes)

    def reset(self, *_):
        raise PowerOff("reset")

    def watchdog(self, timeout_ms, *_):
        self.watchdog_ms, self.watchdog_armed_ms = timeout_ms, self.now_ms

    def interrupt(self, *_):
        return struct.pack("<HHH", *self.radio.interrupts.popleft())

    def pin(self, number, level, _):
        assert number == LIGHT_PIN
        self.light.append((self.now_ms, not level))

    def ble_active(self, on, *_):
        self.radio_switched.append((self.now_ms, bool(on)))
        self.radio.ble_active()

    def uart_read(self, size, *_):
        data = bytes(self._uart[:size])
        del self._uart[:size]
        return data

    def card_read(self, sector, size, _):
        return 0 if self._card_stale else os.pread(self.card.fileno(), size, sector * 512)

    def card_write(self, sector, _, data):
        if self._card_stale or self.card_failing:
            return False
        self.pass_time(self.stall_ms)
        for start in range(0, len(data), 512):
            if self.sector_writes == self.cut_at_write:
                if self.cut_destroys:
                    os.pwrite(self.card.fileno(), b"\xff" * 512, sector * 512 + start)
                raise PowerOff("cut")
            self.sector_writes += 1
            os.pwrite(self.card.fileno(), data[start : start + 512], sector * 512 + start)
        return True

    def card_control(self, operation, *_):
        """A card that was out stays deaf until the driver greets it again."""
        if operation == 2:
            self._card_stale = not self.card_in
            return 0
        sizes = {4: os.fstat(self.card.fileno()).st_size // 512, 5: 512}
        return -1 if self._card_stale else sizes.get(operation, 0)
