from datetime import UTC, datetime

import numpy as np
import pynmea2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.simulation.views import PERFECT, at, metres, short_match
from touchline.core.fixes import Fixes
from touchline.core.simulation import Drill, Kit, TrainingPlan, simulate, to_nmea

PLAN = short_match(break_at="changing room", half_time_min=10)


@pytest.fixture(scope="module")
def day():
    return simulate(PLAN, kit=Kit(driven_home=0))


def test_errors_drift_jump_and_grow_indoors(day):
    pitch, (first, second) = PLAN.pitch, day.truth[0].periods
    in_play, indoors = [], []
    for vest, true in zip(day.vests, simulate(PLAN, kit=PERFECT).vests, strict=True):
        error = metres(vest, pitch, pitch.bearing_deg) - at(true, pitch, vest.time_s)
        in_play.append(np.interp(np.arange(first.start_s, first.end_s), vest.time_s, error))
        inside = (vest.time_s > first.end_s + 120) & (vest.time_s < second.start_s - 180)
        indoors.extend(zip(abs(error[inside]), vest.satellites[inside], vest.hdop[inside], strict=True))
    assert 1 < np.median(np.abs(in_play)) < 3.5
    assert np.median(abs(np.diff(in_play))) < 0.6
    assert np.abs(in_play).max() > 8
    error_m, satellites, hdop = np.median(indoors, axis=0)
    assert error_m > 5
    assert satellites <= 7
    assert hdop > 2.5
    assert max(np.diff(vest.time_s).max() for vest in day.vests) > 5


def test_vests_share_part_of_their_error():
    plan = TrainingPlan(players=2, drills=(Drill("jog", 240),))
    day, perfect = simulate(plan, kit=Kit(driven_home=0)), simulate(plan, kit=PERFECT)
    time_s = day.truth[0].frames.time_s
    one, other = (
        at(vest, plan.pitch, time_s) - at(true, plan.pitch, time_s)
        for vest, true in zip(day.vests, perfect.vests, strict=True)
    )
    assert 0.15 < np.corrcoef(one, other)[0, 1].real < 0.7


def test_course_points_the_way_that_the_vest_moves(day):
    vest = day.vests[0]
    north_and_east = np.conj(np.gradient(metres(vest, PLAN.ground, 0), vest.time_s))
    reported = vest.speed_ms * np.exp(1j * np.radians(vest.course_deg))
    assert np.median(abs(reported - north_and_east)[vest.speed_ms > 2]) < 0.5


@pytest.mark.parametrize("rate_hz", [0.2, 10, 18])
def test_any_rate_without_doppler(rate_hz):
    vest = simulate(short_match(periods_min=(1,)), kit=Kit(rate_hz=rate_hz, doppler=False)).vests[0]
    assert np.median(np.diff(vest.time_s)) == pytest.approx(1 / rate_hz, abs=0.006)
    assert np.isnan([vest.speed_ms, vest.course_deg]).all()


@settings(max_examples=40)
@given(
    hundredths=st.integers(10**11, 3 * 10**11),
    lat_deg=st.floats(-89, 89),
    lon_deg=st.floats(-180, 180),
    speed_ms=st.floats(0, 60) | st.just(np.nan),
    course_deg=st.floats(0, 359.9),
)
def test_sentences_read_back_as_the_fix(hundredths, lat_deg, lon_deg, speed_ms, course_deg):
    motion = {"speed_ms": speed_ms, "course_deg": course_deg}
    fix = Fixes.of("vest", [hundredths / 100], lat_deg, lon_deg, **motion, satellites=9, hdop=1.2)
    lines = to_nmea(fix, damaged_share=0).decode().splitlines()
    *searching, gga, rmc = (pynmea2.parse(line, check=True) for line in lines)
    assert len(searching) >= 38
    assert not any(sentence.is_valid for sentence in searching)
    assert (rmc.is_valid, gga.is_valid, gga.num_sats, gga.horizontal_dil) == (True, True, "09", "1.2")
    assert rmc.datetime.timestamp() == pytest.approx(hundredths / 100, abs=0.002)
    assert (rmc.latitude, gga.longitude) == pytest.approx((lat_deg, lon_deg), abs=1e-7)
    assert rmc.true_course == pytest.approx(course_deg, abs=0.051)
    assert rmc.spd_over_grnd == (
        None if np.isnan(speed_ms) else pytest.approx(speed_ms * 1.943844, abs=0.006)
    )


def test_the_date_turns_at_midnight_and_minutes_never_read_60():
    midnight_s = datetime(2027, 1, 1, tzinfo=UTC).timestamp()
    text = to_nmea(Fixes.of("vest", [midnight_s - 1, midnight_s], 51.99999999999, -0.5), damaged_share=0)
    assert b"RMC,235959.00,A,5200.00000,N,00030.00000,W,,,311226," in text
    assert b"RMC,000000.00,A,5200.00000,N,00030.00000,W,,,010127," in text


def test_damaged_lines_fail_their_checksum(day):
    clean, damaged = (to_nmea(day.vests[0], share).decode().splitlines() for share in (0, 0.05))
    changed = [line for line, was in zip(damaged, clean, strict=True) if line != was]
    assert len(changed) / len(clean) == pytest.approx(0.05, abs=0.015)
    for line in changed:
        with pytest.raises(pynmea2.ParseError):
            pynmea2.parse(line, check=True)


def test_a_log_cut_short_is_the_start_of_the_whole_text(day):
    whole, cut = (to_nmea(part.vests[0], 0.05) for part in (day, day.until(PLAN.start_s)))
    assert whole.startswith(cut)
    assert 0 < len(cut) < len(whole)
