"""Centring and scaling. Variances have divisor n."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask, Matrix, Vector, as_matrix, squared_norms


@dataclass(frozen=True)
class Scaled:
    """A table in centred units, and the way to and from them."""

    values: Matrix  # n × p; a constant column is exactly 0
    mean: Vector
    deviation: Vector  # what each column was divided by: 1 if only centred, or constant

    def apply(self, rows: ArrayLike) -> Array:
        """Other rows, in this table's units."""
        return (np.asarray(rows, dtype=np.float64) - self.mean) / self.deviation

    def restore(self, rows: Array) -> Array:
        """Centred rows, back in the original units."""
        return rows * self.deviation + self.mean


def constant_columns(table: ArrayLike) -> Mask:
    """The columns whose known values differ by rounding at most, such as 0.3 and 0.1 + 0.2."""
    matrix = as_matrix(table, holes=True)
    low, high = np.fmin.reduce(matrix), np.fmax.reduce(matrix)
    rounding = 4 * np.finfo(np.float64).eps * np.maximum(np.abs(low), np.abs(high))
    varying: Mask = high - low > rounding
    return ~varying


def centre(table: ArrayLike) -> Scaled:
    """Subtract each column's mean."""
    matrix = as_matrix(table)
    mean = matrix.mean(axis=0)
    values = matrix - mean
    # Far from the origin the first mean is off by a rounding, enough to add one to the rank.
    drift = values.mean(axis=0)
    values -= drift
    values[:, constant_columns(matrix)] = 0
    return Scaled(values, mean + drift, np.ones_like(mean))


def standardise(table: ArrayLike, *, scale: bool = True) -> Scaled:
    """Centre each column and, unless `scale` is false, divide it by its standard deviation."""
    centred = centre(table)
    if not scale:
        return centred
    values = centred.values
    # Bringing columns near 1 first keeps their squares from overflowing or vanishing.
    reach = np.maximum(values.max(axis=0), -values.min(axis=0))
    reach[reach == 0] = 1
    values /= reach
    spread = np.sqrt(squared_norms(values.T) / len(values))
    spread[spread == 0] = 1
    values /= spread
    return Scaled(values, centred.mean, reach * spread)


def standardise_known(table: ArrayLike) -> Scaled:
    """Centre and scale each column by its known cells alone. Holes (NaN) become 0."""
    matrix = as_matrix(table, holes=True)
    holes = np.isnan(matrix)
    if not holes.any():
        return standardise(matrix)
    low = np.nanmin(matrix, axis=0)
    shift = np.nanmean(matrix - low, axis=0)
    scaled = standardise(np.where(holes, 0, matrix - low - shift))
    known = np.sqrt(1 - holes.mean(axis=0))
    values = np.where(holes, 0, scaled.values * known)
    return Scaled(values, low + shift, scaled.deviation / known)


def covariance(table: ArrayLike, *, scale: bool = False) -> Matrix:
    """The p × p covariance matrix."""
    values = standardise(table, scale=scale).values
    return values.T @ values / len(values)


def correlation(table: ArrayLike) -> Matrix:
    """R = ZᵀZ/n. The row and column of a constant variable are 0."""
    return covariance(table, scale=True)
