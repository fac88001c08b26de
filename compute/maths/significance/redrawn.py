"""What the known cells of a holed table say of its correlations, and how surely.

One filling passes estimates off as measurements. Here the holes are drawn many times, each with
the spread that the rest of its row leaves it (data augmentation, Tanner and Wong, 1987).
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from ..inverse import partial_correlations
from ..scaling import standardise_known
from .chance import SEED, wishart_root

_BUDGET = 1e9  # nanoseconds, about
_FEWEST, _MOST = 24, 240
_PRIOR = 2  # imaginary rows without links, which keep a table with few known cells invertible


@dataclass(frozen=True)
class Redrawn:
    """In the units of `standardise_known`."""

    mean: Vector
    precision: Matrix  # the inverse of the covariance matrix, with divisor n
    vif: Vector
    fisher: Matrix  # the mean of arctanh(partial correlation) over the fillings
    between: Matrix  # and its variance
    fillings: int


def redraw(table: Matrix, completed: Matrix) -> Redrawn:
    """`table` has NaN in its holes and more rows than columns. Drawing starts from `completed`."""
    n, p = table.shape
    z = standardise_known(table).apply(completed)
    holes = [(j, np.flatnonzero(column)) for j, column in enumerate(np.isnan(table).T)]
    holes = [(j, rows) for j, rows in holes if len(rows)]
    random = np.random.default_rng(SEED)
    rounds = int(np.clip(_BUDGET / (z.size * (8 + p / 10) + p**3 / 2), _FEWEST, _MOST))
    fillings = 3 * rounds // 4  # The first quarter forgets where it started.
    mean, covariance, (fisher, squares) = np.zeros(p), np.zeros((p, p)), np.zeros((2, p, p))
    prior = np.full(p, 1e-9 * n)
    for left in range(rounds, 0, -1):
        centre = z.mean(axis=0)
        scatter = z.T @ z - n * np.outer(centre, centre) + np.diag(prior)
        root = np.linalg.inv(np.linalg.cholesky(scatter)).T
        if left <= fillings:
            partial = partial_correlations(root @ root.T).clip(-1 + 1e-12, 1 - 1e-12)
            fisher += np.arctanh(partial) / fillings
            squares += np.arctanh(partial) ** 2 / fillings
            mean += centre / fillings
            covariance += scatter / (n * fillings)
        root = root @ wishart_root(random, 1, p, n - 1 + _PRIOR)[0]
        inverse = root @ root.T
        centre += np.linalg.solve(root.T, random.standard_normal(p)) / np.sqrt(n)
        prior = _PRIOR / inverse.diagonal() + 1e-12 * n
        for j, rows in holes:
            noise = np.sqrt(inverse[j, j]) * random.standard_normal(len(rows))
            z[rows, j] += (noise - (z[rows] - centre) @ inverse[j]) / inverse[j, j]
    inverse = np.asarray(np.linalg.inv(covariance))
    vif = inverse.diagonal() * covariance.diagonal()
    return Redrawn(mean, inverse, vif, fisher, (squares - fisher**2).clip(0), fillings)
