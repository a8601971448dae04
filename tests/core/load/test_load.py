from contextlib import suppress
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import START_S, laps, sprint
from touchline.core.analysis import analyse
from touchline.core.load.peaks import rolling_peaks
from touchline.core.load.power import metabolic_power_wkg
from touchline.core.load.running import Load, measure
from touchline.core.load.weeks import weekly_totals
from touchline.core.load.zones import PRESETS, BadZones, parse_zones
from touchline.core.span import Span
from touchline.core.tracks.clean import clean

TEN_MINUTES = [Span(START_S, START_S + 600)]


def test_zones_add_up_to_the_distance():
    load = measure(clean(laps(lambda t: np.where(t < 300, 1.5, 4.5))), TEN_MINUTES, (2, 4, 5.5))
    assert load.zone_distance_m == pytest.approx((450, 0, 1350, 0), abs=10)
    assert sum(load.zone_distance_m) == pytest.approx(load.distance_m)
    assert load.fast_distance_m == pytest.approx(load.zone_distance_m[2])
    assert (load.fast_runs, load.sprints) == (1, 0)
    assert load.distance_m_per_min == pytest.approx(180, rel=0.01)


def test_only_the_given_time_counts():
    load = measure(clean(laps(sprint(300, 8))), [Span(START_S + 10, START_S + 130)], (5.5,))
    assert (load.minutes, load.sprints) == (2, 0)
    assert load.distance_m == pytest.approx(240, rel=0.01)
    assert load.top_speed_ms < 2.3


def test_a_wobble_about_the_threshold_is_one_sprint():
    wobbling = laps(lambda t: sprint(300, 5.6, 12)(t) + 0.3 * np.sin(2 * t), rate_hz=10)
    assert measure(clean(wobbling), TEN_MINUTES, (5.5,)).sprints == 1


@pytest.mark.parametrize(("rate_hz", "bursts"), [(1, None), (4, None), (5, 1), (10, 1)])
def test_accelerations_and_power_need_five_fixes_a_second(rate_hz, bursts):
    burst = laps(lambda t: np.interp(t, [300, 301.5, 305, 306.5], [1, 7, 7, 1]), rate_hz=rate_hz)
    load = measure(clean(burst), TEN_MINUTES, (5.5,))
    assert (load.accelerations, load.decelerations) == (bursts, bursts)
    assert (load.mean_power_wkg is None) == (load.high_power_distance_m is None) == (bursts is None)


def test_metabolic_power_follows_the_published_equations():
    # By hand: 4 m/s on the flat is a slope of 0.00603, and 2 m/s2 more or less makes it 0.2099 or -0.1978.
    power_wkg = metabolic_power_wkg(np.full(3, 4.0), np.array([0.0, 2, -2]))
    assert power_wkg == pytest.approx([15.01, 40.24, 7.85], abs=0.02)


def test_peaks_roll_and_never_span_a_rest():
    track = clean(laps(lambda t: np.where((t > 215) & (t < 275), 5.0, 2.0)))
    peaks = {peak.window_min: peak for peak in rolling_peaks(track, TEN_MINUTES)}
    expected = {1: 300, 3: 180, 5: 156, 10: 138}
    assert {key: peak.distance_m_per_min for key, peak in peaks.items()} == pytest.approx(expected, rel=0.02)
    assert peaks[1].start_s == pytest.approx(START_S + 215, abs=2)
    stints = [Span(START_S, START_S + 200), Span(START_S + 400, START_S + 600)]
    assert [peak.window_min for peak in rolling_peaks(track, stints)] == [1, 3]


def test_personal_zones_follow_her_own_top_speed():
    (analysis,) = analyse([laps(sprint(300, 6))], PRESETS["personal"])
    assert analysis.players[0].boundaries_ms[-1] == pytest.approx(4.8, rel=0.02)
    assert analysis.players[0].load.sprints == 1


@pytest.mark.parametrize("text", ["2,4,5.5", " 2, 4, 5.5 ", "2 4 5.5", "2; 4; 5,5"])
def test_zones_as_people_type_them(text):
    assert parse_zones(text).boundaries == (2, 4, 5.5)


@pytest.mark.parametrize(
    ("text", "hint"), [("", "youth"), ("nan", "youth"), ("7,15,20", "km/h"), ("4,2", "slowest")]
)
def test_bad_zones_say_what_to_type(text, hint):
    with pytest.raises(BadZones, match=hint):
        parse_zones(text)


@given(st.text("0123456789.,; -e") | st.sampled_from(list(PRESETS)))
def test_stored_zones_read_back_the_same(text):
    with suppress(BadZones):
        zones = parse_zones(text)
        assert parse_zones(zones.text) == zones


def test_a_week_is_set_against_her_own_usual():
    monday = date(2026, 9, 7)
    distances_m = {1: 3000, 6: 2000, 8: 5200, 15: 4900, 29: 4000, 33: 5000, 120: 1000}
    weeks = weekly_totals((monday + timedelta(day), Load(60, metres)) for day, metres in distances_m.items())
    assert [
        (week.sessions, week.distance_m, week.usual_distance_m, week.against_usual) for week in weeks
    ] == [
        (2, 5000, None, None),
        (1, 5200, None, None),
        (1, 4900, 5100, "usual"),
        (2, 9000, 5000, "more"),
        (1, 1000, None, None),
    ]
