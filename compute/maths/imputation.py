"""Filling missing cells by iterative PCA, plain or regularised (Josse and Husson, 2016)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Indices, Matrix, Vector, as_matrix, squared_norms
from .clouds import Table
from .decomposition import diagonalise
from .scaling import constant_columns, standardise


@dataclass(frozen=True)
class Imputation:
    """Changes and gaps are in standard deviations of each column's known values."""

    completed: Matrix
    cells: Indices  # holes × 2: [row, column], in reading order
    iterates: Matrix  # the holes' values: column means, then a row per iteration; empty unless kept
    changes: Vector  # the largest change at each iteration
    gap: float  # the estimated distance still to go
    converged: bool

    @property
    def values(self) -> Vector:
        """The filled values, in the order of `cells`."""
        return self.completed[self.cells[:, 0], self.cells[:, 1]]

    @property
    def iterations(self) -> int:
        return len(self.changes)


def most_axes(n: int, p: int) -> int:
    """The most axes that can fill a table: with one more, any values in the holes would fit."""
    return max(0, min(n - 2, p - 1))


def _noise(spectrum: Vector, n: int, p: int, axes: int) -> float:
    """σ², the variance of the noise along one axis, estimated as missMDA does."""
    rest = spectrum[axes:].clip(0)
    estimate = n * p / min(p, n - 1) * rest.sum() / ((n - 1 - axes) * (p - axes))
    return float(min(estimate, rest[0]))


def _refills(
    filled: Matrix, cells: Indices, axes: int, regularised: bool, scale: bool
) -> Iterator[Vector]:
    """The holes' successive values, without end."""
    rows, columns = cells.T.copy()
    constant = constant_columns(filled)
    n, p = len(filled), int(np.count_nonzero(~constant))
    # z is kept standardised in place: on a large table, copies would cost more than the PCA.
    start = standardise(filled, scale=scale)
    z, mean, deviation = start.values, start.mean, start.deviation
    while True:
        spectrum, basis = diagonalise(Table.of(z), count=axes)
        scores = z @ basis
        if regularised and basis.size:
            scores *= 1 - _noise(spectrum, n, p, axes) / spectrum[: basis.shape[1]]
        fitted = np.einsum("ij,ij->i", scores.take(rows, axis=0), basis.take(columns, axis=0))
        fitted[constant[columns]] = 0
        yield fitted * deviation[columns] + mean[columns]
        z[rows, columns] = fitted
        shift = z.mean(axis=0)
        z -= shift
        mean += shift * deviation
        if scale:
            spread = np.where(constant, 1, np.sqrt(squared_norms(z.T) / n))
            z /= spread
            deviation *= spread


def _distance_left(changes: list[float]) -> float:
    """The last change and all those to come, if they keep shrinking at the same rate.

    The last change alone would stop a slow run far from its limit.
    """
    if changes[-1] <= NEGLIGIBLE or len(changes) == 1:
        return changes[-1]
    rate = changes[-1] / changes[-2]
    return changes[-1] / (1 - rate) if rate < 1 else max(changes)


def impute(
    table: ArrayLike,
    axes: int = 2,
    *,
    regularised: bool = True,
    scale: bool = True,
    tolerance: float = 1e-8,
    max_iterations: int | None = None,
    keep_iterates: bool = False,
    progress: Callable[[int, float], None] | None = None,
) -> Imputation:
    """Fill the NaN cells with column means, then refill them from `axes` axes until they settle.

    `max_iterations` defaults to 20,000 on a small table, down to 200 on a large one.
    `progress` is called after each iteration with its number and the current gap.
    """
    completed = as_matrix(table, holes=True)
    n, p = completed.shape
    missing = np.isnan(completed)
    if not missing.any():
        return Imputation(completed, np.empty((0, 2), int), np.empty((0, 0)), np.empty(0), 0, True)
    completed, cells = completed.copy(), np.argwhere(missing)
    known = n - missing.sum(axis=0)
    if not known.all():
        raise ValueError(f"column {known.argmin()} has no value to fill the others from")
    most = most_axes(n, int(np.count_nonzero(~constant_columns(completed))))
    if not 0 <= axes <= most:
        raise ValueError(f"this table can be filled from 0 to {most} axes, not {axes}")
    if max_iterations is None:
        max_iterations = int(np.clip(5e10 / (n * p * min(n, p)), 200, 20_000))

    # Working from the means keeps a large offset, such as a date's, from drowning the changes.
    low = np.nanmin(completed, axis=0)
    means = low + np.nanmean(completed - low, axis=0)
    filled = np.where(missing, 0, completed - means)
    filled[:, constant_columns(completed)] = 0
    origin = means[cells[:, 1]]
    unit = (standardise(filled).deviation * np.sqrt(n / known))[cells[:, 1]]

    values = np.zeros(len(cells))
    iterates = [origin] if keep_iterates else []
    changes: list[float] = []
    gap = np.inf
    for refill in islice(_refills(filled, cells, axes, regularised, scale), max_iterations):
        changes.append(float(np.abs((refill - values) / unit).max()))
        values, gap = refill, _distance_left(changes)
        if keep_iterates:
            iterates.append(origin + values)
        if progress:
            progress(len(changes), gap)
        if gap <= tolerance:
            break
    completed[missing] = origin + values
    history = np.reshape(iterates, (-1, len(cells)))
    return Imputation(completed, cells, history, np.array(changes), gap, gap <= tolerance)
