from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import GROUND, START_S, laps, sprint
from touchline.core.analysis import analyse
from touchline.core.fixes import Fixes
from touchline.core.geo import Place, moved
from touchline.core.load.running import measure
from touchline.core.span import Span
from touchline.core.tracks.clean import clean
from touchline.core.tracks.outings import clean_tracks
from touchline.core.tracks.quality import grade

TEN_MINUTES = [Span(START_S, START_S + 600)]
with_and_without_doppler = pytest.mark.parametrize("doppler", [True, False])


def load_of(fixes):
    return measure(clean(fixes), TEN_MINUTES, (4, 5.5))


def displaced(fixes, which, by_m):
    offset_m = np.zeros(len(fixes), complex)
    offset_m[which] = by_m
    lat_deg, lon_deg = moved(fixes.lat_deg, fixes.lon_deg, offset_m)
    return replace(fixes, lat_deg=lat_deg, lon_deg=lon_deg)


@with_and_without_doppler
@pytest.mark.parametrize("rate_hz", [0.2, 0.5, 1, 2, 5, 10, 15, 18])
def test_any_rate_gives_the_true_distance(rate_hz, doppler):
    load = load_of(laps(rate_hz=rate_hz, doppler=doppler))
    assert load.distance_m == pytest.approx(1800, rel=0.015)
    assert load.top_speed_ms == pytest.approx(3, abs=0.7)


@with_and_without_doppler
def test_a_watch_that_records_at_uneven_steps_gives_the_true_distance(doppler):
    steps_s = np.random.default_rng(1).choice([1, 2, 3, 5, 7], 400)
    kept = np.r_[0, np.cumsum(steps_s)]
    load = load_of(laps(doppler=doppler).take(np.r_[kept[kept < 599], 599]))
    assert load.distance_m == pytest.approx(1800, rel=0.02)


@with_and_without_doppler
@pytest.mark.parametrize(("seconds", "by_m"), [(1, 100), (1, 7), (3, 15j), (6, 40), (1, 2e6)])
def test_a_position_jump_is_no_record_and_adds_no_distance(seconds, by_m, doppler):
    load = load_of(displaced(laps(doppler=doppler), slice(300, 300 + seconds), by_m))
    assert load.top_speed_ms < 3.8
    assert load.distance_m == pytest.approx(1800, rel=0.012)
    assert load.sprints == 0


@with_and_without_doppler
def test_a_jump_that_never_returns_is_no_record(doppler):
    load = load_of(displaced(laps(doppler=doppler), slice(300, None), 25))
    assert load.top_speed_ms < 3.8
    assert load.distance_m == pytest.approx(1800, rel=0.02)


def test_a_false_doppler_speed_is_no_record():
    fixes = laps()
    speed_ms = fixes.speed_ms.copy()
    speed_ms[300] = 9.5
    assert load_of(replace(fixes, speed_ms=speed_ms)).top_speed_ms < 4


@with_and_without_doppler
@pytest.mark.parametrize("rate_hz", [1, 10])
def test_a_real_sprint_survives(rate_hz, doppler):
    load = load_of(laps(sprint(300, 9.6), rate_hz=rate_hz, doppler=doppler))
    assert load.top_speed_ms == pytest.approx(9.6, rel=0.02 if doppler else 0.08)
    assert load.sprints == 1


@pytest.mark.parametrize("reported", [{"satellites": 4.0}, {"hdop": 6.0}])
def test_poor_reception_sets_no_record(reported):
    fixes = laps(sprint(300, 9))
    poor = np.abs(fixes.time_s - START_S - 302) < 10
    columns = {key: np.where(poor, value, np.nan) for key, value in reported.items()}
    load = load_of(replace(fixes, **columns))
    assert (load.top_speed_ms < 3, load.sprints, load.fast_distance_m) == (True, 0, 0)


def test_scattered_positions_set_no_record_even_if_the_receiver_admits_nothing():
    scatter_m = np.random.default_rng(2).normal(0, 2.5, (2, 120))
    fixes = displaced(laps(doppler=False), slice(240, 360), scatter_m[0] + 1j * scatter_m[1])
    assert load_of(fixes).top_speed_ms < 4


def test_repeated_and_shuffled_rows_change_nothing():
    fixes = laps()
    order = np.random.default_rng(3).permutation(np.r_[np.arange(600), np.arange(0, 600, 7)])
    assert load_of(fixes.take(order)) == load_of(fixes)


def test_single_precision_positions_give_the_true_distance():
    fixes = laps(doppler=False, rate_hz=10, noise_m=0)
    snapped = {key: getattr(fixes, key).astype(np.float32).astype(float) for key in ("lat_deg", "lon_deg")}
    assert load_of(replace(fixes, **snapped)).distance_m == pytest.approx(1800, rel=0.01)


@pytest.mark.parametrize("wrong", [{"speed_ms": 0}, {"speed_ms": 3.6}, {"course_deg": 0}])
def test_a_speed_or_course_that_the_positions_contradict_is_ignored(wrong):
    fixes = laps()
    scaled = {key: getattr(fixes, key) * factor for key, factor in wrong.items()}
    assert load_of(replace(fixes, **scaled)).distance_m == pytest.approx(1800, rel=0.015)


@with_and_without_doppler
def test_standing_still_covers_no_ground(doppler):
    assert load_of(laps(np.zeros_like, doppler=doppler)).distance_m < 30


def test_a_run_across_the_date_line():
    fixes = laps()
    lat_deg, lon_deg = Place(-16.8, 180).to_degrees(GROUND.to_metres(fixes.lat_deg, fixes.lon_deg))
    (analysis,) = analyse([replace(fixes, lat_deg=lat_deg, lon_deg=lon_deg)])
    assert analysis.players[0].load.distance_m == pytest.approx(1800, rel=0.015)


def test_a_long_gap_stays_a_gap():
    fixes = laps().take(np.r_[0:200, 400:600])
    assert load_of(fixes).distance_m == pytest.approx(1200, rel=0.015)
    assert np.isnan(clean(fixes).places_at(np.array([START_S + 300]), GROUND)).all()


@pytest.mark.parametrize(
    ("kept", "satellites", "expected", "reason"),
    [
        (np.r_[0:600], 9, "good", "100%"),
        (np.r_[0:280, 320:600], 9, "fair", "41 s"),
        (np.r_[0:200, 400:600], 9, "poor", "67%"),
        (np.r_[0:600], 6, "fair", "6 satellites"),
        (np.r_[0:600:5], 9, "poor", "every 5 s"),
    ],
)
def test_the_grade_gives_its_reason(kept, satellites, expected, reason):
    fixes = replace(laps(), satellites=np.full(600, float(satellites))).take(kept)
    quality = grade(clean(fixes), TEN_MINUTES)
    assert quality.grade == expected
    assert reason in quality.reason


def test_recordings_of_one_vest_make_one_track_and_namesakes_stay_apart():
    whole = laps(name="datalog")
    other = displaced(whole, slice(None), 20)
    tracks = clean_tracks([whole.take(slice(0, 400)), other, whole.take(slice(300, 600))])
    assert [(track.name, len(track)) for track in tracks] == [("datalog", 600), ("datalog (2)", 600)]


@given(
    st.lists(
        st.tuples(st.floats(0, 2000), st.floats(-89, 89), st.floats(-180, 180), st.floats(0, 300)),
        max_size=40,
    )
)
def test_nonsense_makes_no_session_and_no_error(rows):
    time_s, lat_deg, lon_deg, speed_ms = np.array(rows).reshape(-1, 4).T
    assert analyse([Fixes.of("x", START_S + time_s, lat_deg, lon_deg, speed_ms=speed_ms)]) == []
