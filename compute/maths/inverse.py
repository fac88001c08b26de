"""The inverse of a matrix, and what the inverse of a correlation matrix tells."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    NEGLIGIBLE,
    Array,
    Matrix,
    Vector,
    as_square,
    orthonormalise,
)
from .pca import PCA, pca
from .scaling import are_equal, correlation

Operation: TypeAlias = Literal["swap", "divide", "subtract"]


class SingularError(ValueError):
    """The matrix has no inverse."""

    def __init__(self, rank: int, size: int) -> None:
        super().__init__(f"the {size} × {size} matrix has rank {rank}, so it has no inverse")
        self.rank = rank


@dataclass(frozen=True)
class RowStep:
    """One row operation, and the augmented matrix [A | I] after it.

    swap: row ↔ source. divide: row ← row / factor. subtract: row ← row − factor × source.
    """

    operation: Operation
    row: int
    source: int
    column: int  # the column being cleared
    factor: float
    augmented: Matrix


@dataclass(frozen=True)
class GaussJordan:
    pivots: Vector  # the best pivot found in each column, even one too small to use
    rank: int
    augmented: Matrix  # [I | A⁻¹] when the inverse exists
    steps: tuple[RowStep, ...]  # empty unless asked for

    @property
    def singular(self) -> bool:
        return self.rank < len(self.pivots)

    @property
    def smallest_pivot(self) -> float:
        return float(np.abs(self.pivots).min())

    @property
    def inverse(self) -> Matrix:
        """A⁻¹. Raises `SingularError` if there is none."""
        if self.singular:
            raise SingularError(self.rank, len(self.pivots))
        return self.augmented[:, len(self.pivots) :]


def _entry_scales(square: Matrix) -> Matrix:
    """The size that each entry's row and column lead one to expect (Ruiz's equilibration).

    Judging pivots against it makes the rank independent of the variables' units.
    """
    scales = np.ones_like(square)
    for _ in range(10):
        relative = np.abs(square) / scales
        rows, columns = (np.sqrt(relative.max(axis=axis)) for axis in (1, 0))
        scales *= np.outer(np.where(rows, rows, 1), np.where(columns, columns, 1))
    return scales


def gauss_jordan(matrix: ArrayLike, *, keep_steps: bool = False) -> GaussJordan:
    """Reduce [A | I] by row operations, taking the largest pivot of each column."""
    square = as_square(matrix)
    size = len(square)
    work = np.hstack([square, np.eye(size)])
    # An entry's rounding noise is proportional to the largest term that went into it.
    terms = _entry_scales(square)
    pivots = np.zeros(size)
    steps: list[RowStep] = []
    rank = 0

    def record(operation: Operation, row: int, column: int, factor: float) -> None:
        if keep_steps:
            steps.append(RowStep(operation, row, rank, column, float(factor), work.copy()))

    for column in range(size):
        sizes = np.abs(work[rank:, column])
        usable = sizes > NEGLIGIBLE * terms[rank:, column]
        best = rank + int(np.argmax(sizes * usable if usable.any() else sizes))
        pivots[column] = pivot = work[best, column]
        if not usable.any():
            continue
        if best != rank:
            work[[rank, best]] = work[[best, rank]]
            terms[[rank, best]] = terms[[best, rank]]
            record("swap", best, column, 1)
        work[rank] /= pivot
        terms[rank] /= abs(pivot)
        record("divide", rank, column, pivot)
        factors = work[:, column].copy()
        factors[rank] = 0
        below = slice(rank + 1, None)
        carried = np.maximum(
            np.outer(np.abs(factors[below]), terms[rank]),
            np.outer(terms[below, column], np.abs(work[rank, :size])),
        )
        terms[below] = np.maximum(terms[below], carried)
        for row in np.flatnonzero(factors):
            work[row] -= factors[row] * work[rank]
            record("subtract", int(row), column, factors[row])
        rank += 1
    return GaussJordan(pivots, rank, work, tuple(steps))


def _independent(table: ArrayLike | PCA) -> PCA:
    """The table's PCA, provided that no column depends on the others."""
    analysis = table if isinstance(table, PCA) else pca(table)
    if analysis.rank < len(analysis.axes):
        raise SingularError(analysis.rank, len(analysis.axes))
    return analysis


def precision(table: ArrayLike | PCA) -> Matrix:
    """P = R⁻¹ for a table, or its PCA. Raises `SingularError` if its columns are dependent."""
    analysis = _independent(table)
    z, weights = analysis.scaled.values, analysis.cloud.weights
    if not are_equal(weights):
        z = z * np.sqrt(len(z) * weights)[:, None]
    # With Z = QT, R⁻¹ = nT⁻¹T⁻ᵀ: half as many digits are lost as by inverting R itself.
    root: Matrix = np.linalg.inv(np.linalg.qr(z, mode="r"))
    return len(z) * (root @ root.T)


def vif(inverse: Matrix) -> Vector:
    """The variance inflation factors: the diagonal of R⁻¹."""
    return inverse.diagonal().copy()


def partial_correlations(inverse: Matrix) -> Matrix:
    """−Pᵢⱼ/√(PᵢᵢPⱼⱼ) from P = R⁻¹, with 1 on the diagonal."""
    root = np.sqrt(inverse.diagonal())
    partial: Matrix = -inverse / np.outer(root, root)
    np.fill_diagonal(partial, 1)
    return partial


def residuals(z: Matrix, columns: list[int]) -> Matrix:
    """What is left of some columns of a centred table after regressing them on all the others."""
    others = np.linalg.qr(np.delete(z, columns, axis=1)).Q
    left: Matrix = z[:, columns] - others @ (others.T @ z[:, columns])
    return left


def vif_by_regressions(table: ArrayLike) -> Vector:
    """1/(1 − Rⱼ²), from one regression for each column."""
    z = _independent(table).scaled.values
    return np.array([1 / np.mean(residuals(z, [j]) ** 2) for j in range(z.shape[1])])


def partial_correlations_by_residuals(table: ArrayLike) -> Matrix:
    """For each pair, the correlation of their residuals on all the other columns."""
    z = _independent(table).scaled.values
    partial = np.eye(z.shape[1])
    for i, j in combinations(range(len(partial)), 2):
        partial[i, j] = partial[j, i] = correlation(residuals(z, [i, j]))[0, 1]
    return partial


def mahalanobis(centred: ArrayLike, inverse: Matrix) -> Array:
    """d² = zᵀPz for each centred row, P being the inverse covariance in the same units."""
    z = np.asarray(centred, dtype=np.float64)
    squared: Array = np.einsum("...j,...j->...", z, z @ inverse)
    return squared


def whiten(analysis: PCA, rows: ArrayLike | None = None) -> Matrix:
    """The table, or other rows in its original units, with unit variance along each axis."""
    scores = analysis.scores if rows is None else analysis.project(np.atleast_2d(rows))
    return scores / np.sqrt(analysis.variances)


@dataclass(frozen=True)
class Dependence:
    """column = intercept + Σ coefficients × the columns `on`, in the original units."""

    column: int
    on: tuple[int, ...]  # empty for a constant column
    coefficients: Vector
    intercept: float


def dependencies(table: ArrayLike | PCA, *, limit: int | None = None) -> tuple[Dependence, ...]:
    """The p − rank columns that earlier ones determine, or the first `limit` of them."""
    analysis = table if isinstance(table, PCA) else pca(table)
    # Columns are compared through their coordinates, so that the count agrees with the PCA's rank.
    coordinates, scaled = analysis.var_coord, analysis.scaled
    noise = np.sqrt(NEGLIGIBLE * max(analysis.spectrum[0] / len(coordinates), NEGLIGIBLE))
    _, free = orthonormalise(coordinates, noise)
    bound = np.setdiff1d(np.arange(len(coordinates)), free)[:limit]
    weights = np.linalg.lstsq(coordinates[free].T, coordinates[bound].T)[0].T
    found = []
    for column, row in zip(bound, weights, strict=True):
        matters = np.abs(row) > np.sqrt(NEGLIGIBLE)
        on = np.array(free, dtype=np.intp)[matters]
        coefficients = row[matters] * scaled.deviation[column] / scaled.deviation[on]
        intercept = float(scaled.mean[column] - coefficients @ scaled.mean[on])
        found.append(Dependence(int(column), tuple(on.tolist()), coefficients, intercept))
    return tuple(found)
