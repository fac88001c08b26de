"""Which rows or columns a report shows, when it cannot show them all."""

import numpy as np

from ..maths.arrays import Array, Indices

MOST_LISTED = 200  # rows of a sortable table
MOST_BARS = 16


def largest(sizes: Array, count: int) -> Indices:
    """The positions of the `count` largest, largest first."""
    return np.argsort(-sizes, kind="stable")[:count]


def foremost(sizes: Array, count: int) -> Indices:
    """The positions of the `count` largest, in their own order."""
    return np.sort(largest(sizes, count))
