import numpy as np
import pytest

from tests.core.value.matches import two_squads
from touchline.core.session.detect import find_sessions
from touchline.core.session.known import Known
from touchline.core.session.rivals import join_squads, rival_of
from touchline.core.tracks.outings import clean_tracks


@pytest.fixture(scope="module")
def sessions():
    ours, theirs = two_squads()
    found = find_sessions(clean_tracks(ours.vests + theirs.vests), Known())
    return sorted(found, key=lambda session: session.appearances[0].track.name)


def test_two_squads_in_one_bag_are_two_matches(sessions):
    for session, day in zip(sessions, two_squads(), strict=True):
        assert [one.track.name for one in session.appearances] == [vest.name for vest in day.vests]
        for found, true in zip(session.periods, day.truth[0].periods, strict=True):
            assert np.cos(np.radians(found.attack_bearing_deg - true.attack_bearing_deg)) > 0.9


def test_joined_opponents_stand_where_they_really_did(sessions):
    ours, theirs = sessions
    assert rival_of(ours, sessions) is theirs
    assert rival_of(ours, [ours]) is None
    frames, true = join_squads(ours, theirs), two_squads()[0].truth[0].frames
    true_m = true.opponents_xy_m[np.searchsorted(true.time_s[:-1], frames.time_s)]
    apart_m = np.linalg.norm(frames.opponents_xy_m[:, :, None] - true_m[:, None], axis=-1)
    assert np.nanmedian(apart_m, axis=0).min(axis=1).max() < 4
