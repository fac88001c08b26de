"""Centring and scaling. Variances have divisor n, or are weighted means of squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask, Matrix, Vector, as_matrix, as_vector, squared_norms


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


def as_positive(values: ArrayLike, length: int, name: str) -> Vector:
    """`values` as `length` numbers above 0, each of which errors call a `name`."""
    vector = as_vector(values, length)
    if (vector <= 0).any():
        index = int(np.argmax(vector <= 0))
        raise ValueError(f"{name} {index} is {vector[index]:g}, and must be above 0")
    return vector


def as_weights(weights: ArrayLike | None, count: int) -> Vector:
    """The weights of `count` rows, rescaled to sum to 1. Equal by default."""
    given = np.ones(count) if weights is None else as_positive(weights, count, "weight")
    relative = given / given.max()  # Their sum cannot overflow.
    shares: Vector = relative / relative.sum()
    return shares


def are_equal(weights: Vector) -> bool:
    """Whether plain means will do, which need no weighted copy of the table."""
    return bool(weights.min() == weights.max())


def mean_squares(table: Matrix, weights: Vector) -> Vector:
    """The weighted mean of each column's squares."""
    if are_equal(weights):
        return squared_norms(table.T) / len(table)
    squares: Vector = np.einsum("ij,ij,i->j", table, table, weights)
    return squares


def _means(table: Matrix, weights: Vector) -> Vector:
    means: Vector = table.mean(axis=0) if are_equal(weights) else weights @ table
    return means


def centre(table: ArrayLike, *, weights: ArrayLike | None = None) -> Scaled:
    """Subtract each column's mean."""
    matrix = as_matrix(table)
    shares = as_weights(weights, len(matrix))
    mean = _means(matrix, shares)
    values = matrix - mean
    # Far from the origin the first mean is off by a rounding, enough to add one to the rank.
    drift = _means(values, shares)
    values -= drift
    values[:, constant_columns(matrix)] = 0
    return Scaled(values, mean + drift, np.ones_like(mean))


def standardise(
    table: ArrayLike, *, scale: bool = True, weights: ArrayLike | None = None
) -> Scaled:
    """Centre each column and, unless `scale` is false, divide it by its standard deviation."""
    centred = centre(table, weights=weights)
    if not scale:
        return centred
    values = centred.values
    # Bringing columns near 1 first keeps their squares from overflowing or vanishing.
    reach = np.maximum(values.max(axis=0), -values.min(axis=0))
    reach[reach == 0] = 1
    values /= reach
    spread = np.sqrt(mean_squares(values, as_weights(weights, len(values))))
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
