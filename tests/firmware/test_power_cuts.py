"""The power goes at every sector write in turn, on real MicroPython with real VfsFat."""

import json
import random
import subprocess

import numpy as np
import pytest
from click.testing import CliRunner

from tests.rig.board import program
from tests.rig.sentences import START_S, assert_same_times, run, stored_times, times_in
from touchline.companion.cli import main
from touchline.companion.vests.recovery import recover
from touchline.core.readers import tlog

EARLIER, PLAYED, LATER = run(60, start_s=START_S - 9000), run(150), run(20, start_s=START_S + 9000)
USED_BYTES = 700_000  # the FATs and all the clusters that these tests fill


def every_cut(vest, destroys):
    """Yields the times of the fixes that the receiver had given when the power went."""
    vest.run(EARLIER.instants(), tick_ms=1000)
    with vest.card.open("rb") as card:
        before = card.read(USED_BYTES)
    writes = vest.run(PLAYED.instants(), tick_ms=1000).sector_writes
    assert writes > 40
    for cut in range(writes):
        with vest.card.open("r+b") as card:
            card.write(before)
        world = vest.run(PLAYED.instants(), stall_ms=100, cut_at_write=cut, cut_destroys=destroys)
        assert world.ending == "cut"
        yield PLAYED.time_s[: world.instants_sent]


def check(found, given, may_lose_s):
    assert np.isin(EARLIER.time_s, found).all()
    assert np.isin(given[given <= given[-1] - may_lose_s], found).all()
    assert np.isin(found, np.concatenate([EARLIER.time_s, given, LATER.time_s])).all()


def test_a_cut_loses_at_most_ten_seconds_and_the_next_recording_is_whole(rig_vest):
    vest = rig_vest()
    for given in every_cut(vest, destroys=False):
        vest.run(LATER.instants(), tick_ms=1000)
        found = times_in(vest.files().values())
        check(found, given, may_lose_s=10)
        assert np.isin(LATER.time_s, found).all()


def test_a_cut_that_destroys_its_sector_loses_at_most_ninety_seconds(rig_vest):
    vest = rig_vest()
    for given in every_cut(vest, destroys=True):
        vest.run(LATER.instants(), tick_ms=1000)
        found = times_in(recording.pack() for recording in recover(vest.card))
        check(found, given, may_lose_s=90)
        assert np.isin(LATER.time_s, found).all()


@pytest.fixture
def ruined_card(rig_vest, tmp_path):
    """Recordings scattered between other files, on a card that then loses its FAT and directory."""
    vest = rig_vest(card_kb=1024, fat=12)
    photos = [tmp_path / f"{number}.jpg" for number in range(60)]
    for number, photo in enumerate(photos):
        photo.write_bytes(random.Random(number).randbytes(512))
    subprocess.run([program("mcopy"), "-i", vest.card, *photos, "::"], check=True)
    subprocess.run(
        [program("mdel"), "-i", vest.card, *(f"::{photo.name}" for photo in photos[::2])], check=True
    )
    days = [run(seconds, start_s=START_S + day * 86_400) for day, seconds in enumerate([50, 420, 140, 300])]
    for day in days:
        vest.run(day.instants(), tick_ms=1000)
    image = vest.card.read_bytes()
    data_start = image.index(tlog.log.MAGIC)
    vest.card.write_bytes(random.Random(0).randbytes(data_start) + image[data_start:])
    assert not vest.files()
    return vest.card, np.concatenate([day.time_s for day in days])


def test_recover_gets_every_block_back_without_fat_or_directory(ruined_card, database):
    image, expected = ruined_card
    for _ in range(2):
        done = CliRunner().invoke(main, ["recover", str(image), "--library", str(database.folder), "--json"])
        assert [each["fixes"] for each in json.loads(done.stdout)["recordings"]] == [50, 420, 140, 300]
        assert_same_times(stored_times(database), expected)


def test_recover_into_a_folder_keeps_what_an_earlier_rescue_found(ruined_card, tmp_path):
    image, expected = ruined_card
    arguments = ["recover", str(image), "--to", str(tmp_path / "rescued")]
    CliRunner().invoke(main, arguments)
    worse = image.read_bytes().replace(b"TLOG", b"LOST", 2)
    image.write_bytes(worse[: worse.rindex(tlog.log.MAGIC) - 2000])

    done = CliRunner().invoke(main, arguments)

    assert done.stdout.count("vest-01") == 4
    assert_same_times(times_in(path.read_bytes() for path in (tmp_path / "rescued").iterdir()), expected)


def test_recover_says_when_there_is_nothing(tmp_path):
    (tmp_path / "blank.img").write_bytes(bytes(10_000))
    done = CliRunner().invoke(main, ["recover", str(tmp_path / "blank.img")])
    assert done.exit_code == 1
    assert "no log was recovered" in done.stderr
