"""Who may read a vest, and when it lets go of a log."""

import shutil
import zlib

import pytest
from click.testing import CliRunner

from tests.rig.fixtures import hand_out
from tests.rig.sentences import START_S, run, stored_times
from touchline.companion.cli import main
from touchline.companion.vests.client import connect
from touchline.companion.vests.link import Refused, WrongKey, aes_ecb
from touchline.companion.vests.sync import ANOTHER_HOME, Result, sync
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.library.keys import keyring
from touchline.firmware.wire import protocol
from touchline.firmware.wire.frames import Deframer, frame
from touchline.firmware.wire.secure import Channel, vest_key

DAY_S = 86_400
STATUS = protocol.message(protocol.STATUS, 1)


class Air:
    """A virtual vest's radio as a transport."""

    place, wired, vest_id = "air", False, None

    def __init__(self, vest):
        self._vest, self._radio = vest, vest.board.radio
        vest.press_button(2.5)

    def open(self):
        self._radio.hang_up()

    close = open

    def send(self, data):
        self._radio.incoming += data

    def receive(self):
        self._vest.wait(0.5)
        data = bytes(self._radio.outgoing)
        self._radio.outgoing.clear()
        return data

    def say(self, message):
        self.send(frame(message))
        return Deframer(4096).feed(self.receive())

    def challenge(self, key):
        [reply] = self.say(protocol.message(protocol.CHALLENGE, 0, bytes(16)))
        return Channel(aes_ecb, key, bytes(16) + reply[2:18], False)


def by_cable(database, vest):
    return sync(database, [SerialTransport(vest.url)])[0]


def key_command(database, *arguments):
    return CliRunner().invoke(main, ["key", *map(str, arguments), "--library", str(database.folder)])


@pytest.fixture(autouse=True)
def match_day(monkeypatch):
    monkeypatch.setattr("time.time", lambda: START_S + 3600)


@pytest.fixture
def vest(database):
    """Synced once at home, and switched off and on since."""
    made = hand_out(database, VirtualVest("vest-01", run(100).nmea))
    by_cable(database, made)
    made.restart()
    return made


@pytest.fixture
def key(database, vest):
    return vest_key(keyring(database).club_keys[0], vest.board.vest_id)


@pytest.fixture
def elsewhere(tmp_path):
    return Database(tmp_path / "elsewhere")


def logs_after(vest, days):
    """How many of its logs are left once it has seen the sky that many days after the match."""
    before = set(vest.board.card.files)
    vest.restart()
    vest.play(run(2, start_s=START_S + days * DAY_S).nmea)
    vest.wait(5)
    return len(before & set(vest.board.card.files))


@pytest.mark.parametrize("keyed", [True, False])
def test_without_the_key_nothing_but_identification_works(vest, keyed):
    air = Air(vest if keyed else VirtualVest("new", run(100).nmea))
    for request in range(protocol.CHALLENGE + 1, protocol.SEALED):
        assert air.say(protocol.message(request, 5, bytes(4))) == [b"\x83\x05" + protocol.LOCKED]
    with connect(air) as stranger:
        assert stranger.identity.label == ("vest-01" if keyed else "new")


def test_a_vest_with_no_key_serves_no_logs_by_radio(database):
    [outcome] = sync(database, [Air(VirtualVest("new", run(100).nmea))])
    assert (outcome.result, len(stored_times(database))) == (Result.FAILED, 0)
    assert outcome.message.startswith("new: it has no club key yet")


def test_a_wrong_key_gets_nothing(database, vest, key, elsewhere):
    air = Air(vest)
    assert "another club's key" in sync(elsewhere, [air])[0].message
    club_key = keyring(database).club_keys[0]
    for wrong in (bytes(32), club_key, vest_key(club_key, b"other!")):
        assert air.say(air.challenge(wrong).seal(STATUS)) == []
    assert air.say(air.challenge(key).seal(STATUS))


def test_a_replayed_or_tampered_request_is_ignored(vest, key):
    air = Air(vest)
    channel = air.challenge(key)
    request = channel.seal(STATUS)
    assert air.say(request[:5] + bytes([request[5] ^ 1]) + request[6:]) == []
    [reply] = air.say(request)
    assert b'"card": "ok"' in channel.unseal(reply)
    assert air.say(request) == []
    assert air.say(STATUS) == [b"\x83\x01" + protocol.LOCKED]

    air.open()
    assert air.say(channel.seal(STATUS)) == []
    air.challenge(key)
    assert air.say(request) == []


def test_a_lookalike_vest_is_found_out(database, vest):
    lookalike = VirtualVest("vest-01", run(50, seed=3).nmea)
    with connect(SerialTransport(lookalike.url)) as usb:
        usb.set_key(keyring(database))
    lookalike.board.random = lambda size: bytes(size + 1)  # so its proof does not fit the nonce it sends
    with pytest.raises(WrongKey), connect(Air(lookalike), keyring(database)):
        pass


def test_even_with_the_key_the_radio_cannot_change_it_or_stop_the_vest(database, vest):
    with connect(Air(vest), keyring(database)) as connected:
        for attempt in (lambda: connected.set_key(keyring(database)), connected.restart_for_maintenance):
            with pytest.raises(Refused, match="only over USB"):
                attempt()


def test_a_stranger_who_stays_connected_is_dropped(vest):
    air = Air(vest)
    air.say(protocol.message(protocol.IDENTIFY, 0))
    connection = vest.board.radio.connection
    for _ in range(45):
        air.say(protocol.message(protocol.IDENTIFY, 0))
    assert vest.board.radio.connection > connection


def test_a_log_is_freed_two_weeks_after_its_home_verified_it(database, vest):
    [match] = vest.board.card.files
    assert logs_after(vest, days=14) == 1  # it was verified an hour after the kick-off
    assert logs_after(vest, days=14.1) == 1
    assert match not in vest.board.card.files
    assert list(vest.board.flash.files) == ["settings.json"]
    assert len(stored_times(database)) == 100


def test_a_log_that_grew_after_it_was_verified_is_kept(database):
    vest = hand_out(database, VirtualVest("vest-01", run(100).nmea))
    by_cable(database, vest)
    vest.play(run(10, start_s=START_S + 100).nmea)
    assert logs_after(vest, days=60) == 1


def test_a_desktop_clock_in_the_past_does_not_hurry_it(database, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_000_000)
    by_cable(database, vest := hand_out(database, VirtualVest("vest-01", run(100).nmea)))
    assert logs_after(vest, days=1) == 1


def test_a_sync_to_another_library_frees_nothing_even_with_the_key(database, elsewhere, tmp_path):
    vest = hand_out(database, VirtualVest("vest-01"))
    by_cable(database, vest)
    vest.play(run(100).nmea)
    assert by_cable(elsewhere, vest).notes == (ANOTHER_HOME,)

    assert key_command(database, "export", tmp_path / "club.key").exit_code == 0
    assert key_command(elsewhere, "import", tmp_path / "club.key").exit_code == 0
    vest.play(run(10, start_s=START_S + 100).nmea)
    assert sync(elsewhere, [Air(vest)])[0].result is Result.SYNCED
    assert len(stored_times(elsewhere)) == 110
    assert logs_after(vest, days=60) == 1


def test_a_technician_who_syncs_first_neither_frees_a_log_nor_locks_the_coach_out(database, elsewhere):
    vest = VirtualVest("vest-01")
    by_cable(elsewhere, vest)
    vest.play(run(100).nmea)
    by_cable(elsewhere, vest)
    assert logs_after(vest, days=60) == 1

    club = Club(database)
    club.add_player(club.add_team("Under 9"), "Bea")
    assert by_cable(database, vest).notes == ()
    by_cable(elsewhere, vest)
    assert sync(database, [Air(vest)])[0].result is Result.SYNCED
    assert logs_after(vest, days=90) == 2  # nobody has said who wore it, so it has no home yet

    by_cable(database, hand_out(database, vest))
    assert by_cable(elsewhere, vest).notes == (ANOTHER_HOME,)
    assert logs_after(vest, days=120) == 0


def test_a_copy_of_the_database_is_still_home(database, vest, tmp_path):
    (tmp_path / "restored").mkdir()
    shutil.copy(database.path, tmp_path / "restored")
    restored = Database(tmp_path / "restored")
    [outcome] = sync(restored, [Air(vest)])
    assert (outcome.result, outcome.notes, len(stored_times(restored))) == (Result.SYNCED, (), 100)


def test_adopting_moves_the_home_and_forgets_what_the_old_one_verified(database, vest, elsewhere):
    assert key_command(elsewhere, "adopt", "--port", vest.url).exit_code == 1
    assert key_command(elsewhere, "adopt", "--port", vest.url, "--yes").exit_code == 0
    assert logs_after(vest, days=60) == 1
    assert [sync(each, [Air(vest)])[0].result for each in (database, elsewhere)] == ["failed", "synced"]


def test_importing_a_key_keeps_the_library_s_own(database, vest, elsewhere, tmp_path):
    file = tmp_path / "club.key"
    key_command(elsewhere, "export", file)
    text = file.read_text()
    assert "cannot be written" in key_command(database, "export", file).stderr
    file.write_text(text[:30] + ("0" if text[30] != "0" else "1") + text[31:])
    assert "not a club key" in key_command(database, "import", file).stderr
    file.write_bytes(f"\ufeffHere it is:\r\n {text.upper()}\r\n".encode())
    assert key_command(database, "import", file).exit_code == 0
    assert keyring(database).club_keys[0] == keyring(elsewhere).club_keys[0]
    assert sync(database, [Air(vest)])[0].result is Result.SYNCED


def test_delete_needs_proof_of_a_copy_and_overwrites_the_log(vest):
    [data] = vest.board.card.files.values()
    crc = zlib.crc32(data)
    vest.play(run(20, start_s=START_S + 500).nmea)
    with connect(SerialTransport(vest.url)) as connected:
        finished, current = connected.logs()
        for log in (finished, current):
            with pytest.raises(Refused, match="differs from the copy"):
                connected.delete(log, crc ^ 1)
        connected.delete(finished, crc)
        assert [log.size for log in connected.logs()] == [current.size]
    assert data == bytes(finished.size)
