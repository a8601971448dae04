import re
from datetime import UTC, date, datetime, timedelta

import pynmea2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rig.sentences import START_S, line, run
from touchline.firmware import RELEASE_DAY
from touchline.firmware.nmea import Parser
from touchline.firmware.wire import log

PLACE = "4321.33781,N,00555.34287,W"


def rmc(time="103858.00", status="A", place=PLACE, day="171026", mode="A"):
    return line(f"GNRMC,{time},{status},{place},2.22,157.6,{day},,,{mode}")


def gga(time="103858.00", quality=1):
    return line(f"GPGGA,{time},{PLACE},{quality},12,0.9,61.0,M,50.1,M,,")


def parse(*pieces, earliest_day=0):
    parser = Parser(earliest_day)
    return [fix for piece in pieces for fix in parser.feed(piece)] + parser.finish()


def moment(fix):
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(days=fix[0], milliseconds=fix[1])


@pytest.mark.parametrize("sentences", [(rmc(), gga()), (gga("103858"), b"+GPSRD:" + rmc("103858.000"))])
def test_rmc_and_gga_of_one_instant_make_one_fix_of_integers(sentences):
    assert Parser(0).feed(b"".join(sentences)) == [
        (20743, 38_338_000, 260_133_781, -35_534_287, 222, 315, 12, 9)
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        rmc(status="V") + gga(),
        rmc() + gga(quality=0),
        rmc() + gga(quality=6),
        rmc(mode="E"),
        gga(),
        rmc(day="060180"),
        rmc(day="310426"),
        rmc(time="250000"),
        rmc(place=",,,"),
        rmc(place="0000.0000,N,00000.0000,E"),
        rmc(place="9100.0000,N,00555.3,W"),
        rmc(place="4371.0000,N,00555.3,W"),
        rmc(place="4321.3,E,00555.3,W"),
        rmc().replace(b"4321", b"4322"),
        rmc().partition(b"*")[0] + b"\r\n",
    ],
)
def test_a_position_without_a_valid_fix_is_never_logged(sentences):
    assert parse(sentences) == []


def test_fixes_across_midnight_whose_gga_is_lost():
    fixes = parse(rmc("235959", day="311226"), rmc("000000", day="010127"), gga("000001"))
    assert [f"{moment(fix):%F %T}" for fix in fixes] == ["2026-12-31 23:59:59", "2027-01-01 00:00:00"]
    assert fixes[1][6:] == (log.UNKNOWN, log.UNKNOWN)


@pytest.mark.parametrize("rollovers", [0, 1])
def test_a_board_corrects_a_receiver_that_missed_a_week_rollover(rollovers):
    reported = date(2026, 10, 17) - timedelta(weeks=1024 * rollovers)
    [fix] = parse(rmc(day=f"{reported:%d%m%y}"), earliest_day=RELEASE_DAY)
    assert moment(fix).date() == date(2026, 10, 17)


@given(st.dates(date(1981, 1, 1), date(2079, 12, 31)))
def test_every_date(day):
    assert [moment(fix).date() for fix in parse(rmc(day=f"{day:%d%m%y}"))] == [day]


@given(st.integers(1, 200), st.binary(max_size=60))
def test_neither_the_size_of_reads_nor_noise_between_sentences_matters(size, noise):
    instants = list(run(5, start_s=START_S).instants())
    stream = (noise + b"\r\n").join(instants)
    assert parse(*(stream[start : start + size] for start in range(0, len(stream), size))) == parse(*instants)


@given(st.sampled_from([rmc(), gga()]), st.integers(1, 12), st.text("0123456789.-+_ eNSAV", max_size=14))
def test_a_wrong_field_under_a_good_checksum_gives_a_storable_fix_or_none(sentence, index, text):
    fields = sentence[1:-5].decode().split(",")
    fields[index] = text
    for fix in parse(rmc("103857"), line(",".join(fields))):
        assert 0 <= fix[1] < log.DAY_MS
        assert abs(fix[2]) <= 90 * log.PER_DEGREE >= abs(fix[3]) / 2
        assert len(log.FixRun(fix).payload()) == 24


def sentences_in(data):
    for text in re.findall(rb"\$[A-Z]{2}(?:RMC|GGA),[ -#%-)+-~]*\*[0-9A-Fa-f]{2}", data):
        try:
            yield pynmea2.parse(text.decode(), check=True)
        except pynmea2.ParseError:
            continue


def test_agrees_with_pynmea2_on_every_real_log(shared):
    files = [p for p in (shared / "data/gps/nmea").glob("*/*") if p.suffix not in (".chk", ".csv", ".gpx")]
    compared = 0
    for path in files:
        parsed = list(sentences_in(path.read_bytes()))
        ggas = {each.timestamp: each for each in parsed if each.sentence_type == "GGA"}
        # Not `is_valid`, which takes NMEA 4.1's "no integrity status" for "no fix".
        valid = [each for each in parsed if each.sentence_type == "RMC" and each.status == "A"]
        valid = [each for each in valid if isinstance(each.datestamp, date)]
        rmcs = {each.datetime: each for each in valid if getattr(ggas.get(each.timestamp), "gps_qual", 1)}
        fixes = parse(path.read_bytes())

        assert [moment(fix) for fix in fixes] == list(rmcs), path.name
        for (_, _, lat, lon, speed, course, satellites, hdop), rmc in zip(fixes, rmcs.values(), strict=True):
            assert (lat / 6e6, lon / 6e6) == pytest.approx((rmc.latitude, rmc.longitude), abs=1e-7)
            assert speed / 100 == pytest.approx(rmc.spd_over_grnd, abs=0.0051)
            assert (course == log.UNKNOWN) == (rmc.true_course is None)
            assert course < 0 or abs((course / 2 - rmc.true_course + 180) % 360 - 180) <= 0.3
            # That log's sentences were shuffled, and a vest joins only neighbours.
            if (gga := ggas.get(rmc.timestamp)) and (satellites >= 0 or path.name != "nmea+ms.txt"):
                quality = int(gga.num_sats), float(gga.horizontal_dil)
                assert (satellites, hdop / 10) == pytest.approx(quality, abs=0.051), path.name
        compared += len(fixes)
    assert len(files) > 35
    assert compared > 500
