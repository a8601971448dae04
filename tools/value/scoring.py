"""Folds by match, calibration, intervals and plots, for every model that gives a probability."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, xlogy

from touchline.core.arrays import Bools, Floats, Ints

FOLDS = 4
RESAMPLES = 1000


def folds(match: Ints, count: int = FOLDS) -> Iterator[Bools]:
    """The rows that each fold holds out. Matches are dealt to the folds in the order of their numbers."""
    fold = np.unique(match, return_inverse=True)[1] % count
    return (fold == number for number in range(fold.max() + 1))


def log_loss(happened: NDArray[Any], chance: Floats) -> float:
    chance = np.clip(chance, 1e-7, 1 - 1e-7)
    return float(-np.mean(xlogy(happened, chance) + xlogy(1 - happened, 1 - chance)))


class Scaling(NamedTuple):
    """chance = sigmoid(logit / temperature + shift)"""

    temperature: float
    shift: float

    def chance(self, logits: Floats) -> Floats:
        return np.asarray(expit(logits / self.temperature + self.shift))


def fit_scaling(logits: Floats, happened: NDArray[Any], temperature: float | None = None) -> Scaling:
    """Temperature scaling, with the shift that makes the mean chance equal the base rate.

    Fit it on rows that were neither trained on nor thinned. Given a `temperature`, it fits only the shift.
    """

    def at(temperature: float) -> Scaling:
        shift = brentq(lambda shift: Scaling(temperature, shift).chance(logits).mean() - base_rate, -99, 99)
        return Scaling(float(temperature), float(shift))

    base_rate = np.clip(np.mean(happened), 1e-6, 1 - 1e-6)
    if temperature:
        return at(temperature)
    return at(minimize_scalar(lambda t: log_loss(happened, at(t).chance(logits)), bounds=(0.4, 4)).x)


def with_interval(
    score: Callable[[Ints], float], match: Ints, digits: int = 3, resamples: int = RESAMPLES
) -> str:
    """`score` of all rows, then its 95% interval from drawing whole matches with replacement."""
    rng = np.random.default_rng(0)
    rows = [np.flatnonzero(match == one) for one in np.unique(match)]
    if len(rows) == 1:
        return f"{score(rows[0]):.{digits}f}"
    draws = rng.integers(len(rows), size=(resamples, len(rows)))
    scores = [score(np.concatenate([rows[one] for one in draw])) for draw in draws]
    figures = score(np.arange(len(match))), *np.nanquantile(scores, [0.025, 0.975])
    return "{} ({} to {})".format(*(f"{figure:.{digits}f}" for figure in figures))


def plot_calibration(path: Path, panels: Mapping[str, tuple[NDArray[Any], Floats]], match: Ints) -> None:
    """One panel for each title's (happened, chance), with 95% intervals from resampling matches."""
    from matplotlib.figure import Figure

    figure = Figure((3.3 * len(panels), 3.4), layout="constrained")
    for axes, (title, pair) in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
    ):
        said, seen, low, high = 100 * _reliability(*pair, match)
        top = 1.05 * max(said.max(), high.max())
        axes.plot([0, top], [0, top], color="0.7", linewidth=1)
        axes.vlines(said, low, high, color="#1b7f5c", linewidth=1)
        axes.plot(said, seen, "o-", color="#1b7f5c", markersize=4)
        if np.mean(pair[0]) < 0.2:  # most chances of a rare event are tiny
            for set_scale in (axes.set_xscale, axes.set_yscale):
                set_scale("function", functions=(lambda value: np.sqrt(np.abs(value)), np.square))
            ticks = [tick for tick in (0, 1, 5, 10, 20, 40, 70) if tick <= top]
            axes.set(xticks=ticks, yticks=ticks)
        axes.set(title=title, xlabel="Estimated, %", ylabel="Happened, %", xlim=(0, top), ylim=(0, top))
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=90)


def _reliability(happened: NDArray[Any], chance: Floats, match: Ints, bins: int = 7) -> Floats:
    """Rows: mean chance, share that happened, and its interval. Each bin expects as many events."""
    order = np.argsort(chance)
    band = np.minimum((np.cumsum(chance[order]) / chance.sum() * bins).astype(int), bins - 1)
    number = np.unique(match, return_inverse=True)[1]
    matches = number.max() + 1
    rows, said, seen = (
        np.bincount(number[order] * bins + band, values[order], matches * bins).reshape(matches, bins)
        for values in (np.ones(len(chance)), chance, happened)
    )
    draws = np.random.default_rng(0).multinomial(matches, np.full(matches, 1 / matches), RESAMPLES)
    interval = np.quantile(draws @ seen / np.maximum(draws @ rows, 1), [0.025, 0.975], axis=0)
    means = np.array([said.sum(axis=0), seen.sum(axis=0)]) / np.maximum(rows.sum(axis=0), 1)
    return np.vstack([means, interval])[:, rows.any(axis=0)]
