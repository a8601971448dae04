"""Array types, and the few array idioms that every analysis shares."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def runs(mask: Bools) -> Ints:
    """Start and stop (exclusive) of each stretch of True, as rows."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges.astype(np.int64).reshape(-1, 2)
