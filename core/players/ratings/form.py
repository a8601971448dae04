"""A player's form, from her ratings in turn."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from touchline.core.arrays import Floats
from touchline.core.errors import TouchlineError

FORM_BETA = 0.2
"""The weight of the latest rating."""


def form(ratings: Sequence[float] | Floats, beta: float = FORM_BETA) -> Floats:
    """Her form after each rating, oldest first: beta x rating + (1 - beta) x the form before.

    Until there are 1 / beta ratings it is their mean, so that her first match does not outweigh the next few.
    """
    if not 0 <= beta <= 1:
        raise TouchlineError(f"The form weight is {beta}. Give a number from 0 to 1.")
    steps = ((max(beta, 1 / count), rating) for count, rating in enumerate(ratings, start=1))
    forms = accumulate(steps, lambda before, step: before + step[0] * (step[1] - before), initial=0.0)
    return np.array(list(forms)[1:], np.float64)
