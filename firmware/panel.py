"""The light, the button, the battery, and when the radio is on."""

from .wire import const
from .wire.log import SPEED_PER_KNOT

SEARCHING = "searching"
RECORDING = "recording"
LOW_BATTERY = "low battery"
FAULT = "fault"

# Twenty steps of 100 ms.
PATTERNS = {
    SEARCHING: "##########..........",
    RECORDING: "#...................",
    LOW_BATTERY: "#..#..#.............",
    FAULT: "#.#.#.#.#.#.#.#.#.#.",
}

_DEBOUNCE_MS = const(30)
_LONG_PRESS_MS = const(2000)
SHORT_PRESS = 1
LONG_PRESS = 2

_LOW_MV = const(3550)
_EMPTY_MV = const(3350)
_RECOVERED_MV = const(3700)
_NO_SENSOR_MV = const(2500)  # the board could not be running on so little
_BATTERY_SAMPLES = const(5)

RUNNING_SPEED = 5 * SPEED_PER_KNOT  # 2.6 m/s
_RUNNING_MS = const(1000)
_REST_MS = const(30_000)


def lit(state: str, now_ms: int) -> bool:
    return PATTERNS[state][now_ms // 100 % 20] == "#"


class Button:
    def __init__(self) -> None:
        self.presses = 0
        self.down = False
        self.pressed_ms = 0
        self._was_long = False

    def poll(self, down: bool, now_ms: int) -> int:
        """A short press counts on release, and a long one while it is still held."""
        was_down, self.down = self.down, down
        held_ms = now_ms - self.pressed_ms
        if down and not was_down:
            self.pressed_ms = now_ms
            self._was_long = False
        elif was_down and not self._was_long and held_ms >= (_LONG_PRESS_MS if down else _DEBOUNCE_MS):
            self.presses += 1
            self._was_long = down
            return LONG_PRESS if down else SHORT_PRESS
        return 0


class Battery:
    """Goes by the median of the last few seconds, because the voltage dips with every write to the card."""

    def __init__(self) -> None:
        self.mv = 0
        """0 if the board cannot measure it."""
        self.low = False
        self.empty = False
        self._samples: list[int] = []

    def sample(self, mv: int) -> None:
        self._samples.append(mv)
        self._samples = self._samples[-_BATTERY_SAMPLES:]
        median = sorted(self._samples)[len(self._samples) // 2]
        self.mv = median if median >= _NO_SENSOR_MV else 0
        if not self.mv or self.mv >= _RECOVERED_MV:
            self.low = self.empty = False
        elif len(self._samples) == _BATTERY_SAMPLES:
            self.low = self.low or self.mv < _LOW_MV
            self.empty = self.empty or self.mv < _EMPTY_MV


class Rest:
    """Whether the radio should be on: when the wearer has not run for a while, or has asked for it since."""

    def __init__(self) -> None:
        self._ran_ms = 0
        self._fast_since_ms = -1

    def note_speed(self, speed: int, now_ms: int) -> None:
        if speed < RUNNING_SPEED:
            self._fast_since_ms = -1
        elif self._fast_since_ms < 0:
            self._fast_since_ms = now_ms  # one fast fix may be noise
        elif now_ms - self._fast_since_ms >= _RUNNING_MS:
            self._ran_ms = now_ms

    def wake(self, now_ms: int) -> None:
        self._ran_ms = now_ms - _REST_MS

    def wants_radio(self, now_ms: int) -> bool:
        return now_ms - self._ran_ms >= _REST_MS
