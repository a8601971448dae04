from dataclasses import replace

import numpy as np
import pytest

from tests.core.library.privacy.club import by_cable, farthest_m, figures, fix_count
from tests.days import small_match
from tools.faults import scene
from tools.faults.scene import HOME_M, LATER_S, PLAY_S, START_S, as_log, laps
from touchline.core.clock import DAY_S
from touchline.core.errors import TouchlineError
from touchline.core.library.library import Library
from touchline.core.library.privacy.purge import Loss, loss_under
from touchline.core.library.privacy.retention import Retention, set_retention
from touchline.core.library.privacy.unplaced import delete_now, keep_as_session, unplaced
from touchline.core.library.privacy.upkeep import tidy
from touchline.core.span import ALWAYS


def add(library, *tracks):
    for fixes in tracks:
        library.logs.add(as_log(fixes), "log")
    library.refresh()


def stroll(name, start_s=START_S + DAY_S):
    """Too slow for football, and far from the ground."""
    return scene.path(name, start_s, 5000 + 20 * np.exp(1j * np.arange(700) * 1.2 / 20))


def find_again(library):
    with library.database.writing() as connection:
        connection.execute("DELETE FROM analysed")
    return figures(library)


def test_the_way_home_goes_30_days_after_it_arrived_and_never_comes_back(library, club_files, wait_days):
    before = figures(library)
    wait_days(29.9)  # the recordings themselves are months older
    tidy(library)
    assert farthest_m(library) > HOME_M - 5
    wait_days(0.2)
    tidy(library)
    assert farthest_m(library) < 100
    assert figures(library) == before

    count = fix_count(library)
    for path in [*library.database.folder.rglob("*.tlog"), *library.database.folder.rglob("*.npz")]:
        path.unlink()
    library.import_files([club_files])
    by_cable(library, scene.vest_with(scene.first_day()[0]))
    assert fix_count(library) == count
    assert find_again(library) == before


def test_a_match_is_found_the_same_after_a_purge(tmp_path, wait_days):
    library = Library(tmp_path)
    add(library, *small_match().vests)
    before, count, periods = figures(library), fix_count(library), library.session(1).periods
    wait_days(31)
    tidy(library)
    assert fix_count(library) < count - 100
    assert find_again(library) == before
    assert [(one.start_s, one.end_s) for one in library.session(1).periods] == [
        (one.start_s, one.end_s) for one in periods
    ]


def test_what_arrives_late_has_its_own_30_days(library, wait_days):
    whole = as_log(laps("vest-03", then_home=True))
    library.logs.add(whole[:1000], "half")
    wait_days(40)
    tidy(library)
    library.logs.add(whole, "whole")
    tidy(library)
    assert farthest_m(library) > HOME_M - 5
    wait_days(31)
    tidy(library)
    assert farthest_m(library) < 100
    assert figures(library)[START_S, "vest-03"][0] == pytest.approx(PLAY_S / 60, abs=0.1)


def test_a_vest_on_the_bench_waits_at_a_known_pitch_for_its_team(library, wait_days):
    library.venues.remember([replace(library.session(1).pitch, source="corners")])
    add(library, scene.path("bench", START_S + DAY_S, np.full(200, 35 + 0j)))
    wait_days(31)
    tidy(library)
    assert [one.fixes for one in library.recordings.all() if one.name == "bench"] == [200]


def test_a_recording_with_no_venue_is_listed_until_it_is_kept_or_goes(library, wait_days):
    add(library, stroll("a"), stroll("b"), *(stroll("a", START_S + days * DAY_S) for days in (2, 3)))
    third, _, first = unplaced(library)
    assert first.names == ["a", "b"]
    keep_as_session(library, first)
    delete_now(library, third)
    assert [one.span.start_s for one in unplaced(library)] == [START_S + 2 * DAY_S]

    wait_days(31)
    tidy(library)
    assert unplaced(library) == []
    assert [one.fixes for one in library.recordings.all() if one.name == "a"] == [700, 0, 0]
    assert (library.refresh().problems, library.sessions()[0].vests) == ((), 2)


def test_sessions_can_be_kept_for_a_limited_time(library, club_files, wait_days):
    add(library, laps("vest-01", LATER_S + 600 * DAY_S))
    assert loss_under(library, Retention(1, 1)) == Loss(0, 0)
    wait_days(500)
    assert loss_under(library, Retention(30, 1)) == Loss(4, 2)
    set_retention(library.database, Retention(30, 1))
    tidy(library)
    library.import_files([club_files])
    library.refresh()
    assert (fix_count(library), len(library.sessions()), library.statements.wearings(ALWAYS)) == (
        PLAY_S,
        1,
        (),
    )
    with pytest.raises(TouchlineError, match="1 to 365 days"):
        Retention(0)
