"""Scoring the vest model beside simple baselines, on matches or a half that it has not seen."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tools.make_bag import metrica_day
from tools.value.scoring import log_loss, with_interval
from tools.value.vest_data import Half, soon, with_gps_error
from touchline.core.analysis import analyse
from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points
from touchline.core.value.vest.estimate import both_ways, read_play
from touchline.core.value.vest.inputs import Output, describe_play
from touchline.core.value.vest.live import live_frames, outfield_m
from touchline.models.runner import Model

PAST_S = 10
BLOCK_S = 300
"""One half has no matches to resample, so its intervals come from blocks this long."""


class Trial(NamedTuple):
    """Rows of one team at one instant: what the model said, what the baselines get, and the truth."""

    group: Ints
    said: Floats
    summary: Floats
    ours: Floats
    ball_m: Points
    happened: Bools
    """Within 10 s: our goal, their goal, our shot, their shot."""


def joined(trials: Sequence[Trial]) -> Trial:
    return Trial(*map(np.concatenate, zip(*trials, strict=True)))


def _trial(half: Half, time_s: Floats, group: Ints, said: Floats, play: Floats) -> Trial:
    happened = np.column_stack([soon(events_s, time_s) for events_s in (*half.goals_s, *half.shots_s)])
    return Trial(group, said, _summary(play), half.ours[half.row_at(time_s)], half.ball_at(time_s), happened)


def _summary(play: Floats) -> Floats:
    """One frame for the baselines: the mean, spread and extremes of place, velocity and speed."""
    values = np.concatenate([play[..., 1:5], np.hypot(play[..., 3:4], play[..., 4:5])], axis=-1)
    known = np.ma.masked_array(values, np.broadcast_to(play[..., :1] == 0, values.shape))
    return np.ma.hstack([known.mean(axis=1), known.std(axis=1), known.min(axis=1), known.max(axis=1)]).filled(
        0
    )


def sparse_trial(half: Half, live: Model, whole: Model, rng: Generator) -> Trial:
    """At each labelled frame. Value gets no frame more than 2 s later; possession and the ball get the half.

    The frames are all of live play, so value comes from `live`, the model without its guess at stoppages.
    """
    time_s, seconds_s = half.time_s, half.seconds()
    past_m = half.players_at(time_s[:, None] + np.arange(-PAST_S, 3), time_s[:, None] + 2)
    play = describe_play(with_gps_error(past_m, rng), *half.size_m)
    said = both_ways(play[:, :-1], live)[:, -1]
    around = read_play(with_gps_error(half.players_at(seconds_s), rng), *half.size_m, whole)
    known = ~np.isnan(around[:, 0])
    for column in range(Output.POSSESSION, len(Output)):
        said[:, column] = np.interp(time_s, seconds_s[known], around[known, column])
    return _trial(half, time_s, np.full(len(time_s), half.match), said, play[:, PAST_S])


def vests_on(folder: Path, half: Half) -> tuple[Floats, Points]:
    """The half's clock and our outfield players, through simulated receivers and the app's own analysis."""
    day = metrica_day(folder, half.team)
    analysis = analyse(day.vests)[0]
    frames = live_frames(analysis.session, analysis.frames)
    time_s = frames.time_s - day.truth[0].periods[half.period].start_s + half.time_s[~np.isnan(half.ours)][0]
    rows = (frames.period == half.period) & (time_s >= 0) & (time_s <= half.time_s[-1])
    scale = half.size_m[0] / frames.length_m, half.size_m[1] / frames.width_m
    points_m = outfield_m(frames)[rows]
    return time_s[rows], points_m.real * scale[0] + 1j * points_m.imag * scale[1]


def continuous_trial(half: Half, time_s: Floats, points_m: Points, model: Model | None = None) -> Trial:
    said = read_play(points_m, *half.size_m, model)
    trial = _trial(half, time_s, (time_s // BLOCK_S).astype(int), said, describe_play(points_m, *half.size_m))
    return Trial._make(column[~np.isnan(said[:, 0])] for column in trial)


def fewer(points_m: Points, missing: int, rng: Generator) -> Points:
    """As if that many of the starters wore no vest."""
    starters = np.flatnonzero(~np.isnan(points_m[60]))
    return np.where(
        np.isin(np.arange(points_m.shape[1]), rng.permutation(starters)[:missing]), NOWHERE, points_m
    )


def baselines(known: Trial, unseen: Trial) -> Floats:
    """From one frame: linear for chances, trees for possession and play, the centroid for the ball."""
    live, said = ~np.isnan(known.ours), np.ones(unseen.said.shape)
    for column, happened in enumerate(known.happened[live].T):
        linear = make_pipeline(StandardScaler(), LogisticRegression(C=0.1)).fit(known.summary[live], happened)
        said[:, column] = linear.predict_proba(unseen.summary)[:, 1]
    trees = HistGradientBoostingClassifier(random_state=0)
    said[:, Output.POSSESSION] = trees.fit(known.summary[live], known.ours[live]).predict_proba(
        unseen.summary
    )[:, 1]
    if not live.all():
        said[:, Output.IN_PLAY] = trees.fit(known.summary, live).predict_proba(unseen.summary)[:, 1]
    said[:, Output.BALL_X :] = unseen.summary[:, :2]
    return said


def measures(
    trial: Trial, said: Floats, ranked_by: Output = Output.SCORE
) -> Iterator[tuple[str, Callable[[Ints], float], int]]:
    """Each measure's name, its score on some rows, and its digits.

    Shots are ranked by the chance of a goal, which is what the app shows, unless told otherwise.
    """
    live, (goal, _, shot, shot_against) = ~np.isnan(trial.ours), trial.happened.T

    def auc(happened: Floats, column: int) -> Callable[[Ints], float]:
        return lambda rows: float(roc_auc_score(happened[rows][live[rows]], said[rows, column][live[rows]]))

    def mean(values: Floats) -> Callable[[Ints], float]:
        return lambda rows: float(np.nanmean(values[rows]))

    right = np.where(live, 100.0 * ((said[:, Output.POSSESSION] > 0.5) == trial.ours), np.nan)
    error_m = np.abs(said[:, Output.BALL_X] + 1j * said[:, Output.BALL_Y] - trial.ball_m)
    yield "AUC, our shot", auc(shot, ranked_by), 3
    yield "AUC, their shot", auc(shot_against, ranked_by + 1), 3
    yield "Log loss, our goal", lambda rows: log_loss(goal[rows], said[rows, Output.SCORE]), 4
    yield "Possession right, %", mean(right), 1
    yield "Ball, mean error, m", mean(np.where(live, error_m, np.nan)), 1
    if not live.all():
        yield "In play or not right, %", mean(100.0 * ((said[:, Output.IN_PLAY] > 0.5) == live)), 1


def compared(trial: Trial, baseline: Floats) -> list[tuple[str, ...]]:
    return [
        (name, *(with_interval(one, trial.group, digits, 300) for one in (simple, score)))
        for (name, simple, digits), (_, score, _) in zip(
            measures(trial, baseline, Output.SHOT), measures(trial, trial.said), strict=True
        )
    ]
