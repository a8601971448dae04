"""The fleet, labels, the self-test, the support bundle and cards, on virtual vests."""

import json
import os
from pathlib import Path

import pytest

from tests.companion.vests.workshop.fixtures import mount, touchline, vests_in
from tests.rig.sentences import run
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.library.keys import keyring
from touchline.firmware import VERSION
from touchline.firmware.wire.secure import key_id, vest_key

NMEA = run(20).nmea


@pytest.fixture
def library():
    return Database(Path(os.environ["TOUCHLINE_LIBRARY"]))


def ports(*vests):
    return [f"--port={vest.url}" for vest in vests]


def add_player(library, name):
    club = Club(library)
    club.add_player(club.add_team("Under 11"), name)


def test_the_fleet_has_vests_that_are_here_and_vests_that_are_not():
    here, away = VirtualVest("[red]vest 10", NMEA), VirtualVest("[red]vest 9", NMEA)
    assert touchline("sync", *ports(away)).exit_code == 0
    absent, present = vests_in(touchline("fleet", *ports(here), "--json"))
    assert (absent["label"], absent["port"], absent["battery_mv"]) == (away.label, None, None)
    assert absent["last_sync"].endswith("Z") and present["last_sync"] is None
    assert absent["last_fix"] == present["last_fix"] == "2026-10-17T09:30:19Z"
    assert (present["battery_mv"], present["card"], present["firmware"]) == (4000, "ok", VERSION)
    table = touchline("fleet", *ports(here)).stdout
    assert all(text in table for text in ("[red]vest", "4.00 V", "4.3 GB", "Ready"))


def test_a_full_card_shows_before_the_vest_has_tried_to_record():
    vest = VirtualVest("vest-01")
    vest.board.card.capacity = 0
    assert "card is full" in touchline("fleet", *ports(vest)).stderr


def test_a_port_that_cannot_be_opened_is_explained(tmp_path):
    result = touchline("fleet", "--port", tmp_path / "nothing")
    assert "No answer" in result.stdout and "cannot be opened" in result.stderr


@pytest.mark.parametrize("command", [("update",), ("self-test",), ("configure", "--rate", 5)])
def test_with_nothing_plugged_in_there_is_advice(command):
    result = touchline(*command)
    assert result.exit_code == 1 and "No vest was found" in result.stderr


def test_a_label_is_for_one_vest_and_a_rate_for_many():
    one, other = VirtualVest("one"), VirtualVest("other")
    assert "A label is for one vest" in touchline("configure", "--label", "x", *ports(one, other)).stderr
    assert touchline("configure", "--rate", 2, *ports(one)).exit_code == 2
    assert "some letters or digits" in touchline("configure", "--label", " ", *ports(one)).stderr
    assert touchline("configure", "--label", "Blå 7", *ports(one)).exit_code == 0
    assert touchline("configure", "--rate", 10, *ports(one, other)).exit_code == 0
    one.restart()
    found = vests_in(touchline("fleet", *ports(one, other), "--json"))
    assert [(vest["label"], vest["rate_hz"]) for vest in found] == [("Blå 7", 10), ("other", 10)]


def test_a_players_name_is_refused_as_a_label(library):
    add_player(library, "Zoë Example")
    vest = VirtualVest("vest-01")
    assert "player's name" in touchline("configure", "--label", "ZOË's vest", *ports(vest)).stderr
    assert vests_in(touchline("fleet", *ports(vest), "--json"))[0]["label"] == "vest-01"


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("battery", lambda board: setattr(board, "millivolts", 0)),
        ("button", lambda board: setattr(board, "pressed", True)),
        ("card", lambda board: setattr(board.card, "capacity", 0)),
        ("flash", lambda board: setattr(board.flash, "capacity", 0)),
        ("receiver", lambda board: setattr(board.gps, "read", bytes)),
    ],
)
def test_the_self_test_names_the_faulty_part_and_no_other(part, damage):
    sound, faulty = VirtualVest("sound", NMEA), VirtualVest("faulty", NMEA)
    damage(faulty.board)
    faulty.wait(40)
    result = touchline("self-test", *ports(sound, faulty), "--json")
    assert result.exit_code == 1 and f"faulty: failed the self-test ({part})" in result.stderr
    assert [[name for name, fault in vest["parts"].items() if fault] for vest in vests_in(result)] == [
        [],
        [part],
    ]


def test_the_support_bundle_holds_no_position_key_name_or_time(library, tmp_path):
    add_player(library, "Zoë Example")
    vest = VirtualVest("Marigold", NMEA)
    assert touchline("sync", *ports(vest)).exit_code == 0
    path = tmp_path / "support.json"
    assert touchline("support", path, *ports(vest), "--port", tmp_path / "gone").exit_code == 0
    bundle, keys = json.loads(text := path.read_text()), keyring(library)
    assert bundle["library"]["logs"] == 1
    assert bundle["boards"][0]["has_key"] and bundle["boards"][0]["battery_mv"] == 4000
    assert "cannot be opened" in bundle["boards"][1]["result"]
    key = vest_key(keys.club_keys[0], bytes.fromhex(vest.vest_id))
    secrets = (keys.club_keys[0].hex(), keys.library_id.hex(), key.hex(), key_id(key), vest.vest_id)
    for private in (
        *secrets,
        "Example",
        "Marigold",
        tmp_path.name,
        "36.8",
        "3648",
        "174.",
        "17922",
        "2026-10",
    ):
        assert private not in text


def test_a_support_bundle_never_replaces_another_kind_of_file(library):
    before = library.path.read_bytes()
    assert touchline("support", library.path).exit_code == 2
    assert library.path.read_bytes() == before


def test_cards_of_both_boards_are_found_and_other_files_are_not(tmp_path, monkeypatch):
    card = mount(monkeypatch, tmp_path / "card", "ext4")
    vest = VirtualVest("vest-01", NMEA)
    [(log_name, log)] = vest.board.card.files.items()
    logs = {log_name: log, "261017/093000/M-3FA2C1.NME": run(20, seed=1).nmea}
    logs["DATALOG.TXT"] = b"FECHA,HORA,LAT,LON,VEL,ALT,DST\r\n" + b"".join(
        b"17/10/2026,9:30:%d,43.35540%d,-5.922700,0,61,0\r\n" % (second, second) for second in range(9)
    )
    for name, data in (
        logs | {f"._{log_name}": b"macOS", "holiday/walk.nmea": NMEA, "notes.txt": b"?"}
    ).items():
        (card / name).parent.mkdir(parents=True, exist_ok=True)
        (card / name).write_bytes(data)
    assert "No card" in touchline("import-card").stderr
    mount(monkeypatch, card, "FAT32")
    report = json.loads(touchline("import-card", "--json").stdout)
    assert (sorted(report["added"]), report["skipped"]) == (sorted(str(card / name) for name in logs), [])
    assert json.loads(touchline("import-card", "--json").stdout)["added"] == []
    assert [vest["label"] for vest in vests_in(touchline("fleet", "--json"))] == ["vest-01"]
