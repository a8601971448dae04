"""Scores of probabilities against the positions that players are listed in."""

import numpy as np

from touchline.core.arrays import Bools, Floats
from touchline.core.players.positions.estimate import suited

HEADINGS = ("Likeliest right", "Micro F1", "Macro F1", "Whole set right")
BANDS = 10


def likeliest_right(plays: Bools, chances: Floats) -> Bools:
    return np.asarray(plays[np.arange(len(plays)), chances.argmax(axis=1)])


def f1_scores(plays: Bools, chances: Floats, thresholds: Floats) -> tuple[float, Floats]:
    """Micro F1, and each position's."""
    said = suited(chances, thresholds) > 0
    right, named = (said & plays).sum(axis=0), said.sum(axis=0) + plays.sum(axis=0)
    return float(2 * right.sum() / named.sum()), 2 * right / named


def scores(plays: Bools, chances: Floats, thresholds: Floats) -> list[str]:
    """Under `HEADINGS`."""
    micro, each = f1_scores(plays, chances, thresholds)
    whole = ((suited(chances, thresholds) > 0) == plays).all(axis=1).mean()
    return [
        f"{likeliest_right(plays, chances).mean():.1%}",
        f"{micro:.3f}",
        f"{each.mean():.3f}",
        f"{whole:.1%}",
    ]


def best_thresholds(plays: Bools, chances: Floats) -> Floats:
    """For the sum of micro and macro F1, one position at a time. Give it validation players."""

    def worth(position: int, threshold: float) -> float:
        tried = np.where(np.arange(len(thresholds)) == position, threshold, thresholds)
        micro, each = f1_scores(plays, chances, tried)
        return micro + float(each.mean())

    thresholds, options = np.full(plays.shape[1], 0.4), np.arange(0.2, 0.51, 0.025)
    for position in range(len(thresholds)):
        thresholds[position] = options[np.argmax([worth(position, option) for option in options])]
    return thresholds


def calibration_error(plays: Bools, chances: Floats) -> float:
    """The gap between what is said and what is so, in ten bands, weighted by the probability in each.

    Weighting by count would flatter it, since most probabilities are close to 0.
    """
    band = np.minimum(chances.ravel() * BANDS, BANDS - 1).astype(int)
    count, said, seen = (
        np.bincount(band, values, BANDS) for values in (None, chances.ravel(), plays.ravel())
    )
    return float(np.average(np.abs(said - seen) / np.maximum(count, 1), weights=said))
