"""Unusual rows: too far from the centre, on their known cells, for chance to explain."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Indices, Mask, Matrix, Vector
from ..inverse import mahalanobis
from ..scaling import standardise_known
from .chance import RISK, Beta
from .redrawn import Redrawn, redraw

# Standard errors past which a column's skewness or kurtosis is believed: alone, or once the
# columns together have shown long tails.
_ALONE, _TOGETHER = 1.8, 0.0


@dataclass(frozen=True)
class Unusual:
    squared: Vector  # d²; with holes, that of a complete row that would be as rare
    threshold: float
    rows: Indices  # farthest first
    centred: Matrix  # the standardised table, with NaN in its holes
    inverse: Matrix  # of its covariance


@lru_cache(64)
def _law(n: int, p: int) -> Beta:
    """That of d²/(n − 1) in a Gaussian table (Wilks). χ² would be too wide for a small one."""
    return Beta(p / 2, (n - p - 1) / 2)


def distance_threshold(n: int, p: int, level: float) -> float:
    """The d² that a row of a Gaussian table stays under with probability `level`; n > p + 1."""
    return float((n - 1) * _law(n, p).value(-np.log1p(-level)))


def surprises(row: Vector, inverse: Matrix) -> tuple[Vector, Vector]:
    """Each known cell's gap to what the other known cells predict, and that gap's deviation.

    The square of their ratio is what d² would lose without that cell. Holes (NaN) get NaN.
    """
    holes = np.isnan(row)
    weights = np.linalg.solve(inverse[np.ix_(holes, holes)], inverse[holes])
    pull = inverse @ np.nan_to_num(row)
    pull -= pull[holes] @ weights
    diagonal = np.where(holes, np.nan, inverse.diagonal() - (inverse[holes] * weights).sum(axis=0))
    return pull / diagonal, 1 / np.sqrt(diagonal)


def _distances(centred: Matrix, inverse: Matrix) -> Vector:
    """d² on each row's known cells, brought to the scale of a complete row."""
    (n, p), holes, z = centred.shape, np.isnan(centred), np.nan_to_num(centred)
    squared, counts, whole = mahalanobis(z, inverse), holes.sum(axis=1), _law(n, p)
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for rows in np.array_split(alike, 1 + len(alike) * count**2 // 2_000_000):
            where = np.nonzero(holes[rows])[1].reshape(len(rows), count)
            pull = np.take_along_axis(z[rows] @ inverse, where, axis=1)[..., None]
            block = inverse[where[:, :, None], where[:, None, :]]
            squared[rows] -= (pull * np.linalg.solve(block, pull)).sum(axis=(1, 2))
        rarity = _law(n, p - count).rarity(squared[alike] / (n - 1)) if count < p else 0
        squared[alike] = (n - 1) * whole.value(rarity)
    return squared


def _tail_lengths(rest: Matrix) -> Matrix:
    """How much longer than a Gaussian's each column's lower, then upper, tail is (2 × p)."""
    count = np.maximum((~np.isnan(rest)).sum(axis=0), 4)
    z = np.zeros_like(rest)
    seen = ~np.isnan(rest).all(axis=0)
    z[:, seen] = standardise_known(rest[:, seen]).values
    skew = (z * z * z).sum(axis=0) / count
    excess = ((z * z) ** 2).sum(axis=0) / count - 3 * (count - 1) / (count + 1)
    skewed = skew / np.sqrt(6 * (count - 2) / ((count + 1) * (count + 3)))
    heavy = excess * np.sqrt((count + 15) / 24)
    together = max(abs(skewed.sum()), heavy.sum()) > _ALONE * np.sqrt(len(count))
    bar, least = (_TOGETHER, 0.5) if together else (_ALONE, 0)
    both = np.where(heavy > bar, np.sqrt(excess.clip(0)), 0)
    sides = [np.where(side * skewed > bar, 1.5 * side * skew, 0) for side in (-1, 1)]
    return np.asarray(np.maximum(sides, np.maximum(both, least / np.sqrt(1 + count / 200))))


def _tamed(z: Matrix, rest: Matrix) -> Matrix:
    """`z` with each long tail of the rows `rest` drawn in by a logarithm."""
    lower, upper = _tail_lengths(rest).clip(1e-9)
    known = np.where(np.isnan(rest).all(axis=0), 0, rest)
    spread = np.nanstd(known, axis=0)
    gaps = (z - np.nanmedian(known, axis=0)) / np.where(spread > 1e-9, spread, 1)
    length = np.where(gaps > 0, upper, lower)
    return np.asarray(np.sign(gaps) * np.log1p(length * np.abs(gaps)) / length)


def _steps(z: Matrix) -> Vector:
    """For a column that mostly holds one value, such as 0, the usual step away from it."""
    gaps = np.abs(z - np.nanmedian(z, axis=0))
    steps = np.zeros(z.shape[1])
    for j in np.flatnonzero((gaps == 0).sum(axis=0) > (gaps > 0).sum(axis=0)):
        steps[j] = np.median(gaps[gaps[:, j] > 0, j])
    return steps


def _passing(table: Matrix, completed: Matrix, suspects: Mask, threshold: float) -> Mask:
    """The suspects that the shape of the columns, seen on the other rows, does not explain."""
    scaled, holes = standardise_known(table), np.isnan(table)
    tamed = _tamed(scaled.apply(completed), scaled.apply(table[~suspects]))
    known = np.where(holes, np.nan, tamed)
    z = standardise_known(known).apply(known)
    if holes.any():
        again = redraw(known, tamed)
        z, covariance = z - again.mean, np.linalg.inv(again.precision)
    else:
        covariance = z.T @ z / len(z)
    # Two rare values in one row are no wonder: half a step of blur forgives them.
    blur = np.diag((_steps(z) / 2) ** 2 + 1e-12)
    return suspects & (_distances(z, np.linalg.inv(covariance + blur)) > threshold)


def unusual_rows(table: Matrix, completed: Matrix, model: Matrix | Redrawn) -> Unusual:
    """`model` is R⁻¹, or the `Redrawn` of a table that has NaN for holes; n > p + 1.

    A row must pass the d² that some row of a Gaussian table passes `RISK` of the time. Columns
    with long tails pass it far more often, so it must still do so once these are drawn in.
    """
    (n, p), z = table.shape, standardise_known(table).apply(table)
    z, inverse = (z - model.mean, model.precision) if isinstance(model, Redrawn) else (z, model)
    threshold = distance_threshold(n, p, 1 - RISK / n)
    squared = _distances(z, inverse)
    unusual = squared > threshold
    if unusual.any():
        unusual = _passing(table, completed, unusual, threshold)
    rows = np.flatnonzero(unusual)
    return Unusual(squared, threshold, rows[np.argsort(-squared[rows])], z, inverse)
