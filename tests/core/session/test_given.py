"""Pitches and periods as the coach gives them."""

from contextlib import suppress
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.core.geo import Place
from touchline.core.session.declared import BadPeriod, parse_periods
from touchline.core.session.pitch import NotAPitch, Pitch
from touchline.core.span import Span

KICK_OFF_S = datetime.fromisoformat("2026-10-17T10:02:00Z").timestamp()


@given(
    st.floats(-70, 70), st.floats(-180, 180), st.floats(0, 360), st.floats(30, 110), st.permutations(range(4))
)
def test_corners_in_any_order_give_the_pitch(lat_deg, lon_deg, bearing_deg, length_m, order):
    real = Pitch(Place(lat_deg, lon_deg), bearing_deg, length_m, length_m / 1.5, "corners")
    found = Pitch.from_corners(real.corners_deg[list(order)])
    assert (found.length_m, found.width_m) == pytest.approx((real.length_m, real.width_m), abs=0.01)
    assert abs(found.centre.offset_of(real.centre)) < 0.01
    assert np.sin(np.radians(found.bearing_deg - bearing_deg)) == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize("slip_deg", [0.0004, 0.01, 20])
def test_a_mistyped_corner_is_refused(slip_deg):
    corners_deg = Pitch(Place(50, 8), 30, 100, 64, "corners").corners_deg
    corners_deg[2, 0] += slip_deg
    with pytest.raises(NotAPitch, match="Check each latitude"):
        Pitch.from_corners(corners_deg)


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-17T10:02:00Z/2026-10-17T10:47:00Z",
        "2026-10-17 10:02 / 2026-10-17 10:47",
        "2026-10-17t10:02z/10:47",
        "2026-10-17T12:02+02:00/12:47",
    ],
)
def test_periods_as_people_type_them(text):
    assert parse_periods([text]) == (Span(KICK_OFF_S, KICK_OFF_S + 2700),)


def test_times_of_day_run_on_past_midnight():
    first, second = parse_periods(["23:30/0:15", "0:30/1:15"])
    assert (first.duration_s, second.start_s - first.end_s) == (2700, 900)


@pytest.mark.parametrize(
    "texts", [["10:02"], ["first half"], ["11:00/10:00"], ["10:00/10:45", "10:30/11:00"]]
)
def test_impossible_periods_are_refused(texts):
    with pytest.raises(BadPeriod):
        parse_periods(texts)


@given(st.text("0123456789:/-+TZ. ", max_size=45))
def test_any_text_is_a_period_or_a_clear_error(text):
    with suppress(BadPeriod):
        assert parse_periods([text])[0].duration_s > 0
