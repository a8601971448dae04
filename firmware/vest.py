"""The whole vest, as one `step` to be called for ever."""

from . import VERSION, panel, recorder
from .receiver import Receiver
from .server import Server
from .settings import Settings
from .shelf import KEEP_S, Shelf
from .wire import const, log, protocol
from .wire.secure import key_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .hardware import Board

_FIX_HOLDS_MS = const(3000)
_TIDY_EVERY_MS = const(600_000)
_RADIO_IDLE_MS = const(20_000)
_RADIO_RETRY_MS = const(30_000)


class Vest:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.settings = Settings(board.flash, board.vest_id)
        self.receiver = Receiver(board.gps, board.earliest_day, self.settings.rate_hz)
        self.recorder = recorder.Recorder(board, self.settings)
        self.shelf = Shelf(board.card, board.flash)
        self.restart_at_ms = 0
        self._button = panel.Button()
        self._battery = panel.Battery()
        self._rest = panel.Rest()
        self._usb = Server(self, board.usb, True)
        self._ble = Server(self, board.radio, False)
        self._connection = board.radio.connection
        self._radio_on = False
        self._fix: log.Fix | None = None
        self._wiping: Iterator[None] | None = None
        self._errors = 0
        self._last_error = ""
        # Times on the board's clock.
        self._fix_ms = self._sample_ms = self._tidy_ms = self._radio_retry_ms = self._lit_until_ms = 0
        self._tasks = (
            self._record,
            self._store,
            self._set_up_receiver,
            self._watch_battery,
            self._watch_button,
            self._usb.poll,
            self._serve_radio,
            self._tidy,
            self._show,
        )

    def step(self) -> bool:
        """Give every task a turn. True if there is more to do at once."""
        busy = False
        for task in self._tasks:
            try:
                busy = bool(task(self.board.now_ms())) or busy
            except Exception as error:  # whatever fails, the other tasks must go on
                self._errors += 1
                # Only the type: a message could quote a position, and this ends up in support bundles.
                self._last_error = task.__name__ + ": " + type(error).__name__
        if self.restart_at_ms and self.board.now_ms() >= self.restart_at_ms:
            self.restart_at_ms = 0
            self.recorder.flush()
            self.board.restart_for_maintenance()
        return busy

    def identity(self) -> dict[str, object]:
        return {
            "protocol": protocol.VERSION,
            "vest_id": self.board.vest_id.hex(),
            "label": self.settings.label,
            "firmware": VERSION,
            "board": self.board.name,
            "key_id": key_id(self.settings.key) if self.settings.key else None,
        }

    def status(self) -> dict[str, object]:
        now_ms, receiver, fix = self.board.now_ms(), self.receiver, self._fix
        free_kb, total_kb = self._card_space_kb()
        return {
            "state": self._state(now_ms),
            "time_ms": fix and _epoch_ms(fix) + now_ms - self._fix_ms,
            "last_fix_ms": fix and _epoch_ms(fix),
            "uptime_ms": now_ms,
            "reset_cause": self.board.reset_cause,
            "rate_hz": self.settings.rate_hz,
            "home": self.settings.home.hex() or None,
            "battery_mv": self._battery.mv or None,
            "battery_low": self._battery.low,
            "card": self.recorder.card,
            "card_free_kb": free_kb,
            "card_total_kb": total_kb,
            "lost_blocks": self.recorder.lost_blocks,
            "receiver_silent": receiver.silent,
            "baud": receiver.baud,
            "measured_rate_hz": receiver.measured_hz or None,
            "satellites": None if receiver.parser.satellites == log.UNKNOWN else receiver.parser.satellites,
            "good_sentences": receiver.parser.good,
            "damaged_sentences": receiver.parser.damaged,
            "radio_on": self._radio_on,
            "button_down": self._button.down,
            "button_presses": self._button.presses,
            "errors": self._errors,
            "last_error": self._last_error or None,
        }

    def time_s(self) -> int:
        """Of the last fix, or 0."""
        return _epoch_ms(self._fix) // 1000 if self._fix else 0

    def acknowledge(self, duration_ms: int) -> None:
        self._lit_until_ms = self.board.now_ms() + duration_ms

    def try_radio(self) -> bool:
        try:
            self._switch_radio(True)
        except OSError:
            return False
        return True

    def end_radio_session(self) -> None:
        self._ble = Server(self, self.board.radio, False)

    def _record(self, now_ms: int) -> bool:
        for fix in self.receiver.poll(now_ms):
            if self._fix is None:
                self._tidy_ms = now_ms  # the date is known at last
            self._fix, self._fix_ms = fix, now_ms
            self._rest.note_speed(fix[4], now_ms)
            if not self._battery.empty:
                self.recorder.add(fix, now_ms)
        return self.receiver.busy

    def _store(self, now_ms: int) -> None:
        if not (self._battery.empty or (self._wiping and self.recorder.card == recorder.FULL)):
            self.recorder.tend(now_ms)

    def _set_up_receiver(self, now_ms: int) -> None:
        self.receiver.tend()

    def _watch_battery(self, now_ms: int) -> None:
        if now_ms >= self._sample_ms:
            self._sample_ms = now_ms + 1000
            was_empty = self._battery.empty
            self._battery.sample(self.board.battery_mv())
            if self._battery.empty and not was_empty:
                self.recorder.close()

    def _watch_button(self, now_ms: int) -> None:
        press = self._button.poll(self.board.button_down(), now_ms)
        if press == panel.LONG_PRESS:
            self._rest.wake(now_ms)
            self.acknowledge(2000)
        elif press == panel.SHORT_PRESS and self._fix and not self._battery.empty:
            days, ms = divmod(self._fix[1] + self._button.pressed_ms - self._fix_ms, log.DAY_MS)
            self.recorder.mark(self._fix[0] + days, ms)
            self.acknowledge(700)

    def _serve_radio(self, now_ms: int) -> bool:
        radio = self.board.radio
        wanted = self._rest.wants_radio(now_ms) and not self._battery.empty
        if wanted != self._radio_on and now_ms >= self._radio_retry_ms:
            self._radio_retry_ms = now_ms + _RADIO_RETRY_MS  # stands only if the next line fails
            self._switch_radio(wanted)
            self._radio_retry_ms = 0
        if not self._radio_on:
            return False
        if radio.connection != self._connection:
            self._connection = radio.connection
            self.end_radio_session()
        elif now_ms - self._ble.active_ms > _RADIO_IDLE_MS:
            self._ble.active_ms = now_ms
            radio.hang_up()  # a stranger's phone must not keep the coach out
        return self._ble.poll(now_ms)

    def _switch_radio(self, on: bool) -> None:
        if on != self._radio_on:
            self.board.radio.switch(on)
            self._radio_on = on

    def _tidy(self, now_ms: int) -> bool:
        """Free verified logs: after two weeks, or sooner if the card is full."""
        full = self.recorder.card == recorder.FULL
        if self._battery.empty or self.recorder.card == recorder.MISSING:
            self._wiping = None
        elif self._wiping:
            wiping, self._wiping = self._wiping, None  # an error ends it until the next round
            for _ in wiping:
                self._wiping = wiping
                return True
            self._tidy_ms = now_ms
            if full:
                self.recorder.flush()
        elif now_ms >= self._tidy_ms - (_TIDY_EVERY_MS - recorder.RETRY_MS if full else 0):
            self._tidy_ms = now_ms + _TIDY_EVERY_MS
            oldest = self.shelf.oldest_verified(self.recorder.name)
            if oldest and (full or self.time_s() - oldest[0] >= KEEP_S):
                self._wiping = self.shelf.wipe(oldest[1])
        return False

    def _show(self, now_ms: int) -> None:
        self.board.set_light(now_ms < self._lit_until_ms or panel.lit(self._state(now_ms), now_ms))

    def _state(self, now_ms: int) -> str:
        if self.recorder.card != recorder.OK or self.receiver.silent:
            return panel.FAULT
        if self._battery.low:
            return panel.LOW_BATTERY
        return panel.RECORDING if self._fix and now_ms - self._fix_ms < _FIX_HOLDS_MS else panel.SEARCHING

    def _card_space_kb(self) -> tuple[int | None, int | None]:
        if self.recorder.card != recorder.MISSING:
            try:
                return self.board.card.space_kb()
            except OSError:
                self.recorder.card_failed()
        return None, None


def _epoch_ms(fix: "log.Fix") -> int:
    return fix[0] * log.DAY_MS + fix[1]
