import pytest

from touchline.core.clock import from_local, to_local

LONDON = "GMT0BST,M3.5.0/1,M10.5.0"
JANUARY_S, JULY_S = 1_768_000_000.25, 1_783_000_000.25


@pytest.mark.parametrize(("time_s", "ahead_s"), [(JANUARY_S, 0), (JULY_S, 3600), (-0.5, 0), (-2e9, 0)])
def test_local_time_follows_summer_time_and_reaches_before_1970(set_zone, time_s, ahead_s):
    set_zone(LONDON)
    assert to_local(time_s).utcoffset().total_seconds() == ahead_s
    assert to_local(time_s).timestamp() == from_local(time_s + ahead_s) == time_s
