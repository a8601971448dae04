"""Set-up against a model of each receiver. pyubx2 and pynmea2 read what the vest sends."""

import re

import pynmea2
import pytest
from pyubx2 import SET, UBXMessage, UBXReader

from tests.rig.sentences import START_S, line, run
from touchline.firmware import dialects
from touchline.firmware.boards.profiles import for_machine
from touchline.firmware.receiver import Receiver

CHATTER = line("GPGSV,3,1,11," + "10,63,137,17," * 3 + "07,61,098,15")


class Model:
    """A receiver at the far end of a UART. At the wrong baud rate, each hears only noise from the other."""

    def __init__(self, dialect, baud=9600, top_hz=10, talking=True):
        self.dialect, self.top_hz = dialect, top_hz
        self.factory = {"baud": baud, "period_ms": 1000, "chatty": True, "talking": talking}
        self.power_on()
        self.vest_baud = None
        self.now_ms = 0
        self._said = b""

    def power_on(self):
        vars(self).update(self.factory)

    def advance(self, ms):
        self.now_ms += ms
        if self.talking and self.now_ms % self.period_ms == 0:
            said = run(1, start_s=START_S + self.now_ms / 1000).nmea + CHATTER * 4 * self.chatty
            said = said[: self.baud // 10 * self.period_ms // 1000]
            self._said += said if self.vest_baud == self.baud else bytes(byte ^ 0x5A for byte in said)

    def set_baud(self, baud):
        self.vest_baud = baud

    def read(self):
        said, self._said = self._said, b""
        return said

    def write(self, command):
        if self.vest_baud == self.baud:
            changes = self.dialect(command) or {}
            if changes.get("period_ms", 1000) >= 1000 / self.top_hz:
                vars(self).update(changes)
        return len(command)


def fields_of(command, maker):
    if command.startswith(b"$" + maker):
        pynmea2.parse(command.decode(), check=True)
        return command[5:-5].decode().split(",")
    return [""]


def casic(command):
    match fields_of(command, b"PCAS"):
        case ["01", code]:
            return {"baud": [4800, 9600, 19200, 38400, 57600, 115200][int(code)]}
        case ["02", period]:
            return {"period_ms": int(period)}
        case ["03", "1", "0", "0", "0", "1", "0", *_]:
            return {"chatty": False}


def mediatek(command):
    match fields_of(command, b"PMTK"):
        case ["251", baud]:
            return {"baud": int(baud)}
        case ["220", period]:
            return {"period_ms": int(period)}
        case ["314", "0", "1", "0", "1", *rest] if rest == ["0"] * 15:
            return {"chatty": False}


def ublox_6(command):
    message = UBXReader.parse(command, msgmode=SET) if command.startswith(b"\xb5") else None
    match message and message.identity:
        case "CFG-PRT":
            assert (message.portID, message.charLen, message.parity, message.inUBX) == (1, 3, 4, 1)
            return {"baud": message.baudRate, "talking": bool(message.outNMEA)}
        case "CFG-RATE":
            return {"period_ms": message.measRate}
        case "CFG-MSG" if command[6:9] == b"\xf0\x03\x00":
            return {"chatty": False}


def ublox_10(command):
    known = {
        "CFG_UART1_BAUDRATE": "baud",
        "CFG_RATE_MEAS": "period_ms",
        "CFG_MSGOUT_NMEA_ID_GSV_UART1": "chatty",
        "CFG_UART1OUTPROT_NMEA": "talking",
    }
    values = vars(UBXReader.parse(command, msgmode=SET)) if command.startswith(b"\xb5\x62\x06\x8a") else {}
    return {name: values[key] for key, name in known.items() if key in values}


def a9g(command):
    return {"talking": True} if re.fullmatch(rb"AT\+GPSRD=1\r\n", command) else None


def deaf(command):
    return None


def listen(receiver, model, seconds):
    """How many fixes came in the last ten of these seconds."""
    counts = []
    for _ in range(seconds * 50):
        model.advance(20)
        counts.append(len(receiver.poll(model.now_ms)))
        receiver.tend()
    return sum(counts[-500:])


@pytest.mark.parametrize("rate_hz", [1, 5, 10])
@pytest.mark.parametrize(
    ("dialect", "baud"),
    [(casic, 9600), (mediatek, 4800), (ublox_6, 9600), (ublox_10, 38400), (casic, 115200)],
)
def test_finds_the_baud_rate_and_reaches_the_rate(dialect, baud, rate_hz):
    model = Model(dialect, baud)
    receiver = Receiver(model, 0, rate_hz)
    assert listen(receiver, model, 40) == 10 * rate_hz
    assert (receiver.measured_hz, receiver.baud, receiver.silent) == (rate_hz, model.baud, False)
    assert not model.chatty


@pytest.mark.parametrize(
    ("model", "reached_hz"),
    [
        (Model(ublox_6, top_hz=5), 5),
        (Model(ublox_6, 38400, talking=False), 10),
        (Model(ublox_10, talking=False), 10),
        (Model(a9g, 115200, talking=False), 1),
        (Model(deaf), 1),
    ],
    ids=["tops out", "old u-blox, NMEA off", "M10, NMEA off", "A9G", "TX wire broken"],
)
def test_an_awkward_receiver_records_at_the_best_rate_it_can_and_says_which(model, reached_hz):
    receiver = Receiver(model, 0, 10)
    assert listen(receiver, model, 70) == 10 * reached_hz
    assert receiver.measured_hz == reached_hz


@pytest.mark.parametrize("baud", [9600, 115200])
def test_a_receiver_that_restarts_is_set_up_again(baud):
    model = Model(casic, baud)
    receiver = Receiver(model, 0, 10)
    listen(receiver, model, 20)
    model.power_on()
    assert listen(receiver, model, 40) == 100


def test_ubx_frames_are_those_that_pyubx2_makes():
    settings = {
        "CFG_RATE_MEAS": 100,
        "CFG_UART1_BAUDRATE": 115200,
        "CFG_NAVSPG_DYNMODEL": 0,
        "CFG_MOT_GNSSSPEED_THRS": 0,
        "CFG_UART1OUTPROT_NMEA": 1,
        **{f"CFG_MSGOUT_NMEA_ID_{name}_UART1": 1 for name in ("GGA", "RMC")},
        **{f"CFG_MSGOUT_NMEA_ID_{name}_UART1": 0 for name in ("GLL", "GSA", "GSV", "VTG")},
    }
    expected = [UBXMessage.config_set(1, 0, [setting]) for setting in settings.items()]
    expected.append(UBXMessage("CFG", "CFG-RATE", SET, measRate=100, navRate=1, timeRef=1))
    expected.append(UBXMessage("CFG", "CFG-NAV5", SET, dyn=1, staticHoldMask=1))
    port = {"portID": 1, "charLen": 3, "parity": 4, "inUBX": 1, "inNMEA": 1, "outNMEA": 1}
    expected.append(UBXMessage("CFG", "CFG-PRT", SET, baudRate=115200, **port))
    expected += [UBXMessage("CFG", "CFG-MSG", SET, payload=bytes([0xF0, n, n in (0, 4)])) for n in range(6)]

    sent = dialects.wake(115200) + dialects.prepare() + dialects.raise_baud() + dialects.set_period(100)
    assert {each for each in sent if each.startswith(b"\xb5")} == {each.serialize() for each in expected}


@pytest.mark.parametrize(
    ("machine", "name"),
    [
        ("Seeed XIAO ESP32S3 with ESP32-S3-FN8", "xiao-esp32s3"),
        ("Generic module with ESP32-S3", "xiao-esp32s3"),
        ("Seeed XIAO ESP32C3 with ESP32C3", "xiao-esp32c3"),
    ],
)
def test_the_chip_picks_the_profile_and_no_pin_is_used_twice(machine, name):
    found, *groups = for_machine(machine)
    assert (found, len({pin for group in groups for pin in group})) == (name, 9)
