import numpy as np
import pytest

from tests.days import small_match
from touchline.core.tracks.clean import clean


@pytest.mark.parametrize("rows", [slice(0, 300), slice(200, 900), slice(500, None), slice(None), slice(7, 7)])
def test_an_unbroken_part_is_the_same_however_it_is_chosen(rows):
    whole = clean(small_match().vests[0])
    track = whole.take(np.arange(len(whole)) % 50 != 49)
    indices, mask = np.arange(len(track))[rows], np.zeros(len(track), bool)
    mask[rows] = True
    copied = track.take(indices)
    for part in (track.take(rows), track.take(mask)):
        np.testing.assert_array_equal(part.time_s, copied.time_s)
        np.testing.assert_array_equal(part.reported.time_s, copied.reported.time_s)
        assert np.shares_memory(part.reported.time_s, track.reported.time_s) == bool(len(indices))
