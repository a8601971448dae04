from dataclasses import replace

import numpy as np

from tests.core.value.vest.test_estimate import story
from touchline.core.tactics.team import points_of
from touchline.core.value.forecast import forecaster_of


def test_it_beats_a_straight_line_on_play_that_it_never_saw():
    forecaster = forecaster_of(story().analysis)
    points_m, rows = points_of(forecaster.frames.xy_m), np.arange(20, 800, 5)
    moved_m = points_m[rows + 3] - points_m[rows]
    said_m = np.array([forecaster.moves_m(row)[:, 2] for row in rows])
    straight_m = 3 * forecaster.now_ms[rows]
    assert np.nanmean(np.abs(said_m - moved_m)) < 0.95 * np.nanmean(np.abs(straight_m - moved_m))


def test_it_reads_neither_the_future_nor_the_period_before():
    forecaster = forecaster_of(story().analysis)
    restart = int(np.argmax(forecaster.frames.period))
    points_m = np.full_like(forecaster.points_m, 40 + 9j)
    points_m[restart : restart + 3] = forecaster.points_m[restart : restart + 3]
    np.testing.assert_allclose(
        replace(forecaster, points_m=points_m).moves_m(restart + 2),
        forecaster.moves_m(restart + 2),
        atol=1e-5,
    )


def test_only_players_on_the_pitch_get_a_forecast():
    forecaster = forecaster_of(story().analysis)
    for frame in (0, 300.5, len(forecaster.points_m) - 1):
        off = np.isnan(forecaster.frames.xy_m[int(frame), :, 0])
        assert (np.isnan(forecaster.moves_m(frame)).all(axis=1) == off).all()
