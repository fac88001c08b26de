"""How far to trust an analysis: what chance alone gives, and how well holes are filled."""

from dataclasses import dataclass

import numpy as np

from .arrays import Indices, Matrix, Vector, ratio
from .imputation import impute, most_axes
from .pca import diagonalise, smaller_route
from .scaling import constant_columns, standardise

_BUDGET = 2e8  # multiplications, about, that repeated draws may cost
_HIDDEN_SHARE, _MOST_HIDDEN = 0.05, 2000


def _repeats(n: int, p: int, fewest: int, most: int) -> int:
    return int(np.clip(_BUDGET / (n * p * (20 + min(n, p))), fewest, most))


def chance_eigenvalues(n: int, p: int, level: float = 0.95) -> Vector:
    """What each eigenvalue stays under, `level` of the time, if the p columns are independent.

    This is Horn's parallel analysis. A large table needs few draws: they hardly differ.
    """
    random = np.random.default_rng(0)
    tables = (
        standardise(random.standard_normal((n, p))).values for _ in range(_repeats(n, p, 2, 400))
    )
    spectra = [diagonalise(z, smaller_route(z), 1)[0][: min(p, n - 1)] for z in tables]
    return np.asarray(np.quantile(spectra, level, axis=0))


def distance_threshold(n: int, p: int, level: float) -> float:
    """The d² that a row of a Gaussian table stays under with probability `level`; n > p + 1.

    d²/(n − 1) follows Beta(p/2, (n − p − 1)/2) (Wilks). χ² would be too high for a small table.
    """
    # With d² = (n − 1) sin²θ, the density of θ is smooth, even where the Beta's is infinite.
    edges = np.linspace(0, np.pi / 2, 100_001)
    middles = (edges[1:] + edges[:-1]) / 2
    logs = (p - 1) * np.log(np.sin(middles)) + (n - p - 2) * np.log(np.cos(middles))
    mass = np.cumsum(np.exp(logs - logs.max()))
    return float((n - 1) * np.sin(np.interp(level * mass[-1], mass, edges[1:])) ** 2)


def surprises(z: Matrix, precision: Matrix) -> Matrix:
    """How far each cell is from what the rest of its row predicts, in residual deviations.

    Its square is what the row's d² would lose without that variable.
    """
    gaps: Matrix = z @ precision / np.sqrt(precision.diagonal())
    return gaps


def correlation_ratios(scores: Matrix, codes: Indices) -> Vector:
    """η²: the share of each axis's variance that lies between the groups numbered by `codes`."""
    sizes = np.bincount(codes)
    between = [(np.bincount(codes, axis) ** 2 / sizes).sum() for axis in scores.T]
    return ratio(np.array(between), (scores**2).sum(axis=0))


@dataclass(frozen=True)
class Trial:
    """Known cells hidden, then filled. All are in standard deviations from their column's mean."""

    truth: Vector
    filled: Vector
    by_mean: Vector  # what the mean of the cells left would have given

    @property
    def error(self) -> float:
        return float(np.sqrt(np.mean((self.filled - self.truth) ** 2)))

    @property
    def mean_error(self) -> float:
        return float(np.sqrt(np.mean((self.by_mean - self.truth) ** 2)))


def hide_and_fill(table: Matrix, axes: int) -> Trial:
    """Hide a few known cells at a time, fill the table again, and compare."""
    n, p = table.shape
    z = (table - np.nanmean(table, axis=0)) / np.nanstd(table, axis=0)
    known = np.flatnonzero(~np.isnan(z))
    size = int(np.clip(_HIDDEN_SHARE * len(known), 1, _MOST_HIDDEN))
    rounds = min(_repeats(50 * n, p, 1, 20), len(known) // size)
    results = []
    for cells in np.random.default_rng(0).choice(known, (rounds, size), replace=False):
        holed = z.copy()
        holed.flat[cells] = np.nan
        emptied = np.isnan(holed).all(axis=0)
        holed[:, emptied] = z[:, emptied]
        cells = cells[~emptied[cells % p]]
        usable = min(axes, most_axes(n, int(np.count_nonzero(~constant_columns(holed)))))
        filled = impute(holed, usable, tolerance=1e-3, max_iterations=100).completed
        results.append([z.flat[cells], filled.flat[cells], np.nanmean(holed, axis=0)[cells % p]])
    return Trial(*np.concatenate(results, axis=1))
