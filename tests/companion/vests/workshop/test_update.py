"""The real mpremote against the real interpreter, on a real littlefs."""

from itertools import count
from threading import Event

import pytest

from tests.companion.vests.workshop.fixtures import OLD_VERSION, touchline, vests_in
from tests.companion.vests.workshop.hub import wait_until
from tests.companion.vests.workshop.rom import micropython_image
from tests.rig.sentences import run
from touchline.companion.vests.client import connect
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.workshop import package
from touchline.companion.vests.workshop.bench import on_each
from touchline.companion.vests.workshop.plugs import plugs_at
from touchline.companion.vests.workshop.update import updating
from touchline.firmware import VERSION


def version_of(board):
    wait_until(lambda: board.port)
    with connect(SerialTransport(board.port)) as vest:
        return vest.identity.firmware


def belongings(board):
    with connect(SerialTransport(board.port)) as vest:
        identity, status = vest.identity, vest.status()
        logs = [b"".join(vest.read(log)) for log in vest.logs()]
        return identity.vest_id, identity.label, identity.key_id, status.home, status.rate_hz, logs


def test_many_update_at_once_and_keep_their_logs_identity_and_key(hub, old_flash):
    boards = [hub.add(like=old_flash, nmea=run(40, seed=seed).nmea.decode()).switch_on() for seed in range(3)]
    bystander = hub.add().switch_on()
    assert touchline("configure", "--port", boards[0].port, "--label", "Grün 7", "--rate", 5).exit_code == 0
    assert touchline("key", "adopt", "--yes", *(f"--port={board.port}" for board in boards)).exit_code == 0
    before = [belongings(board) for board in boards]
    assert all(all(kept) for kept in before)
    result = touchline("update", "--json")
    assert result.exit_code == 0, result.output
    assert [one["firmware"] for one in vests_in(result)] == [VERSION] * 3
    assert [belongings(board) for board in boards] == before
    assert bystander.received == b""
    starts = boards[0].starts
    assert "already has" in touchline("update", "--port", boards[0].port).stdout
    assert boards[0].starts == starts
    boards[0].switch_off()
    root, modules = boards[0].evaluate("(os.listdir('/'), os.listdir(installed()))")
    assert [name.partition("-")[0] for name in root] == ["main.py", "touchline", "vest"]
    assert "vest.mpy" in modules and "retired.py" not in modules


def test_a_micropython_with_other_bytecode_gets_source(hub, old_flash):
    board = hub.add(like=old_flash, mpy=7).switch_on()
    assert vests_in(touchline("update", "--json"))[0]["firmware"] == VERSION
    board.switch_off()
    assert "vest.py" in board.evaluate("os.listdir(installed())")


@pytest.mark.parametrize("after_bytes", [700, 30_000])
def test_after_a_pulled_cable_the_update_can_be_repeated_at_once(hub, old_flash, after_bytes):
    board = hub.add(like=old_flash).switch_on()
    board.cable_lasts_bytes = after_bytes
    result = touchline("update", "--json")
    assert result.exit_code == 1
    assert "Nothing on it is lost" in vests_in(result)[0]["message"]
    board.plug_in()
    assert vests_in(touchline("update", "--port", board.port, "--json"))[0]["firmware"] == VERSION


def test_a_vest_abandoned_in_mid_update_goes_back_to_recording(hub, old_flash):
    board = hub.add(like=old_flash, watchdog_s=4).switch_on()
    board.cable_lasts_bytes = 30_000
    assert touchline("update").exit_code == 1
    wait_until(lambda: board.starts == 3)
    board.plug_in()
    assert version_of(board) == OLD_VERSION


def test_stopping_restarts_the_old_firmware(hub, old_flash):
    board, cancel = hub.add(like=old_flash).switch_on(), Event()
    [outcome] = on_each(plugs_at([board.port]), updating(), lambda step: step.share and cancel.set(), cancel)
    assert "stopped before the end" in outcome.message
    wait_until(lambda: board.starts == 3)
    assert version_of(board) == OLD_VERSION


def test_a_power_cut_at_any_write_leaves_one_whole_firmware_and_the_settings(hub, old_flash):
    """Only the switch can do harm, so the copy before it is made small. The write that is cut is torn."""
    board = hub.add(like=old_flash)
    board.evaluate("1", "with open('/vest/settings.json', 'w') as file: file.write('kept')")
    install = f"""
exec({package.INSTALLER.read_text()!r})
slot = "/touchline-" + os.urandom(4).hex()
prepare([slot, slot + "/firmware"])
for path, text in ((slot + "/firmware/__init__.py", "VERSION = 'new'"), ("/main.new", repr(slot))):
    with open(path, "w") as file:
        file.write(text)
switch()
"""
    booted = """
sys.path.insert(0, installed()[:-9])
import firmware
def size(path):
    about = os.stat(path)
    return sum(size(path + "/" + name) for name in os.listdir(path)) if about[0] & 0x4000 else about[6]
found = firmware.VERSION, size(installed()), open("/vest/settings.json").read()
"""
    flash, old = board.flash.read_bytes(), board.evaluate("found", booted)
    new = ("new", len("VERSION = 'new'"), "kept")
    versions = set()
    for writes in count():
        board.flash.write_bytes(flash)
        finished = board.evaluate("True", install, writes_left=writes)
        found = board.evaluate("found", booted)
        assert found in (old, new), writes
        versions.add(found[0])
        assert board.evaluate("(found, len(os.listdir('/')))", install + booted) == (new, 3), writes
        if finished:
            break
    assert writes > 30 and versions == {OLD_VERSION, "new"}


def test_a_vest_that_crashes_at_every_start_is_mended_when_its_port_is_chosen(hub, old_flash):
    board = hub.add(like=old_flash)
    board.evaluate("os.remove(installed() + '/recorder.mpy')")
    [outcome] = on_each(plugs_at([board.switch_on().port]), updating(chosen=True))
    assert outcome.ok, outcome.message
    assert version_of(board) == VERSION


@pytest.mark.parametrize(
    ("plan", "cause"),
    [({"version": (1, 24, 1)}, "too old"), ({"machine": "Pico with RP2040"}, "no ESP32-C3")],
)
def test_an_unsuitable_board_is_left_as_it_is(hub, old_flash, plan, cause):
    board = hub.add(like=old_flash, **plan).switch_on()
    assert cause in touchline("update").stderr
    wait_until(lambda: board.starts == 3)
    assert version_of(board) == OLD_VERSION


def test_somebody_elses_micropython_board_is_left_as_it_is(hub):
    board = hub.add()
    with board.flash.open("r+b") as flash:
        flash.write(micropython_image())
    board.evaluate("1", "with open('/main.py', 'w') as file: file.write('mine = 1')")
    flash = board.flash.read_bytes()
    assert "never been a vest" in touchline("update", "--port", board.switch_on().port).stderr
    assert board.flash.read_bytes() == flash


def test_a_board_swapped_in_during_the_restart_is_left_as_it_is(hub, old_flash):
    board = hub.add(like=old_flash).switch_on()
    assert version_of(board) == OLD_VERSION
    board.plan["id"] = "0" * 12
    assert "another board has taken its place" in touchline("update").stderr


def test_a_file_that_arrives_damaged_is_not_used(hub, old_flash):
    board = hub.add(like=old_flash).switch_on()
    board.garbles = (b"\\x00", b"\\x01")
    assert "arrived damaged" in touchline("update").stderr
    wait_until(lambda: board.starts == 3)
    assert version_of(board) == OLD_VERSION


def test_a_full_flash_is_named_and_the_old_firmware_stays(hub, old_flash):
    board = hub.add(like=old_flash)
    fill = (
        "with open('/junk', 'wb') as file:\n for _ in range(os.statvfs('/')[3] - 14): file.write(bytes(4088))"
    )
    board.evaluate("1", fill)
    board.switch_on()
    assert "flash is full" in touchline("update").stderr
    wait_until(lambda: board.starts == 3)
    assert version_of(board) == OLD_VERSION


def test_versions_compare_as_numbers():
    assert package.is_outdated(OLD_VERSION)
    assert not package.is_outdated(VERSION) and not package.is_outdated("10.0.0")
