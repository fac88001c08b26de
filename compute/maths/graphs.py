"""Graphs on variables, given by a symmetric true-or-false matrix of links."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Indices, as_square


def components(linked: ArrayLike) -> Indices:
    """For each node, the first node of its connected component."""
    reached = as_square(linked) != 0
    np.fill_diagonal(reached, True)
    # Each squaring doubles the length of the paths followed.
    for _ in range(len(reached).bit_length()):
        reached = reached @ reached
    first: Indices = reached.argmax(axis=1)
    return first
