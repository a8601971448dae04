"""The Maduino's logger, built for this computer with sanitizers, and for the board's processor."""

import random
import re
import subprocess
from pathlib import Path

import pynmea2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rig.board import ROOT, program
from tests.rig.sentences import assert_same_times, line, run
from touchline.core.library.library import Library
from touchline.core.readers import read_file
from touchline.core.simulation import MatchPlan, simulate, to_nmea

HERE, SOURCE = Path(__file__).parent, ROOT / "firmware/maduino"
STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", f"-I{SOURCE}")
NEXT_SECOND = b"\f"
SKY = line("GPGSV,1,1,02,05,41,300,38,12,70,110,44") + line("BDGSA,A,3,05,12,,,,,,,,,,,1.4,0.9,1.1")
GGA = "GNGGA,093000.000,2236.3934,N,11350.3831,E,1,7,1.2,9.1,M,-2.8,M,,"
RMC = "GNRMC,093000.000,A,2236.3934,N,11350.3831,E,0.000,0.00,171026,,,A"


def bursts(instants):
    """As an A9G sends them."""
    return [b"+GPSRD:" + one.replace(b"\r\n", b"\r\n" + SKY, 1) + NEXT_SECOND for one in instants]


@pytest.fixture(scope="session")
def power_on(tmp_path_factory):
    host = tmp_path_factory.mktemp("maduino") / "host"
    sanitizers = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1")
    sources = (SOURCE / "logger.c", HERE / "host.c")
    subprocess.run([program("cc"), "-std=c99", *STRICT, *sanitizers, *sources, "-o", host], check=True)

    def until_the_input_ends(heard, card=None, *, board=0x3FA2C1, clock_ms=0, card_fails_s=(0, 0)):
        """Gives the card's files, and what the logger did when."""
        card = card or tmp_path_factory.mktemp("card")
        arguments = map(str, (board, clock_ms, *card_fails_s))
        leaks_unchecked = {"ASAN_OPTIONS": "detect_leaks=0"}  # that needs ptrace, and the logger has no heap
        done = subprocess.run(
            [host, *arguments], input=heard, cwd=card, env=leaks_unchecked, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        events = [(int(ms), event) for ms, event in map(str.split, done.stdout.decode().splitlines())]
        return sorted(card.rglob("*.NME")), events

    return until_the_input_ends


def logged(power_on, heard, **options):
    paths, _ = power_on(heard + NEXT_SECOND * 9, **options)
    return b"".join(path.read_bytes() for path in paths)


@pytest.mark.parametrize("clock_ms", [0, 2**32 - 20_000])
def test_the_card_gets_exactly_the_gga_and_rmc_lines(power_on, clock_ms):
    made = run(60)
    [path], _ = power_on(b"".join(bursts(made.instants())) + NEXT_SECOND * 9, clock_ms=clock_ms)
    assert path.parts[-3:] == ("261017", "093000", "M-3FA2C1.NME")
    assert path.read_bytes() == made.nmea
    assert_same_times(read_file(path).tracks[0].time_s, made.time_s)


def test_either_order_and_a_small_checksum_will_do(power_on):
    gga = line(GGA.replace("9.1", "9.0"))
    small = gga[:-4] + gga[-4:].lower()
    assert logged(power_on, line(RMC) + small) == small + line(RMC)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (",E,1,", ",E,0,"),
        (",E,1,", ",E,6,"),
        (",E,1,", ",E,,"),
        (",E,1,", ",E,10,"),
        (",A,22", ",V,22"),
        (",,,A", ",,,N"),
        (",,,A", ",,,E"),
        ("2236.3934,N", ","),
        ("11350.3831,E", "11350.3831,"),
        ("171026", ""),
        ("171026", "../../"),
        ("GGA,093000", "GGA,092959"),
    ],
)
def test_a_position_without_a_valid_fix_is_never_logged(power_on, good, bad):
    assert logged(power_on, line(GGA.replace(good, bad)) + line(RMC.replace(good, bad))) == b""


def test_a_wrong_checksum_is_never_logged(power_on):
    assert logged(power_on, line(GGA) + line(RMC).replace(b"2236", b"2237")) == b""


@settings(max_examples=40)
@given(st.lists(st.binary(max_size=300) | st.text("$*,GNRMCA019.", max_size=200).map(str.encode), max_size=5))
def test_garbage_between_fixes_costs_none_of_them(power_on, garbage):
    instants = list(run(len(garbage)).instants()) if garbage else []
    heard = b"".join(junk + instant for junk, instant in zip(garbage, instants, strict=True))
    assert logged(power_on, heard) == b"".join(instants)


def test_whatever_is_logged_from_mangled_sentences_is_a_valid_fix(power_on):
    chance = random.Random(0)

    def mangled(body):
        fields = body.split(",")
        fields[chance.randrange(len(fields))] = chance.choice(["", "0", "V", "N", "9" * 90, "*", "$", ","])
        return line(",".join(fields[: chance.choice([1, 3, 7, 10, 99, 99, 99])]))

    lines = logged(power_on, b"".join(mangled(GGA) + mangled(RMC) for _ in range(5000))).decode().split()
    assert len(lines) > 100
    for sentence in (pynmea2.parse(text, check=True) for text in lines):
        assert sentence.gps_qual == 1 if sentence.sentence_type == "GGA" else sentence.status == "A"
        assert (sentence.lat, sentence.lon) == ("2236.3934", "11350.3831")


def test_a_power_cut_loses_at_most_six_seconds_and_saves_fall_between_bursts(power_on):
    heard = bursts(run(40).instants())
    for seconds in range(30, 36):
        [path], events = power_on(b"".join(heard[:seconds]))
        assert path.read_bytes().count(b"RMC") >= seconds - 6
    assert all(100 < ms % 1000 < 300 for ms, event in events if event == "save")


def test_a_card_may_fail_for_a_minute_and_after_longer_logging_resumes(power_on):
    made = run(300)
    heard = b"".join(bursts(made.instants()))
    assert logged(power_on, heard, card_fails_s=(0, 60)) == made.nmea
    kept = logged(power_on, heard, card_fails_s=(20, 250))
    assert len(kept) < len(made.nmea) and kept.endswith(b"".join(list(made.instants())[260:]))


def test_a_silent_modem_is_asked_and_then_restarted_but_one_without_a_fix_is_left_alone(power_on):
    searching = (line(RMC.replace(",A,22", ",V,22")) + NEXT_SECOND) * 100
    paths, events = power_on(NEXT_SECOND * 10 + searching + NEXT_SECOND * 40)
    assert [event for _, event in events[:4]] == ["press", "release", "AT+GPS=1", "AT+GPSRD=1"]
    assert [ms // 1000 for ms, event in events if event in ("press", "release")] == [0, 3, 139, 142]
    assert not [event for ms, event in events if 10_100 < ms < 112_000]
    assert paths == []


def test_each_power_on_has_a_file_and_each_board_is_one_player(power_on, tmp_path):
    day = simulate(MatchPlan(team_size=7, age="child", periods_min=(10, 10), substitutes=0, warm_up_min=2))
    (card := tmp_path / "card").mkdir()
    for board, vest in enumerate(day.vests):
        lines = to_nmea(vest).splitlines(keepends=True)
        for part in (lines[: len(lines) // 2], lines[len(lines) // 2 :]):
            paths, _ = power_on(re.sub(rb"(RMC.*\n)", rb"\1\f", b"".join(part)), card, board=board)
    assert len(paths) == 2 * len(day.vests)
    library = Library(tmp_path / "library")
    report = library.import_files([card])
    assert (len(report.added), report.failures) == (len(paths), [])
    [session_id] = library.refresh().session_ids
    names = sorted(player.name for player in library.open(session_id).players)
    assert names == [f"M-{board:06X}" for board in range(len(day.vests))]


def test_it_builds_for_the_cortex_m0_plus_and_fits(tmp_path):
    """The sketch is built against declarations of our own, and not against the Arduino core."""
    gcc, linked = program("arm-none-eabi-gcc"), tmp_path / "maduino.o"
    target = (gcc, "-mcpu=cortex-m0plus", "-mthumb", "-Os", "-ffreestanding", *STRICT)
    sketch = ("-x", "c++", "-std=gnu++11", "-fno-exceptions", f"-I{HERE / 'arduino'}", SOURCE / "maduino.ino")
    subprocess.run([*target, "-std=c99", "-c", SOURCE / "logger.c"], cwd=tmp_path, check=True)
    subprocess.run([*target, "-c", *sketch, "-o", "sketch.o"], cwd=tmp_path, check=True)
    subprocess.run([gcc, "-nostdlib", "-r", "logger.o", "sketch.o", "-o", linked], cwd=tmp_path, check=True)
    missing = subprocess.check_output([program("arm-none-eabi-nm"), "-u", linked], text=True)
    assert "millis" in missing and not re.search("board_|logger_|alloc", missing)
    sizes = subprocess.check_output([program("arm-none-eabi-size"), linked], text=True).split()[6:9]
    code, data, zeroed = map(int, sizes)
    assert code < 4096 and data + zeroed < 16 * 1024
