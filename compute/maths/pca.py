"""Principal component analysis, by either of the two square matrices of a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    NEGLIGIBLE,
    Matrix,
    Vector,
    as_matrix,
    as_square,
    numerical_rank,
    orthonormalise,
    ratio,
    squared_norms,
)
from .scaling import Scaled, standardise

# "variables" diagonalises ZᵀZ/n (p × p), "individuals" diagonalises ZZᵀ/n (n × n).
Route: TypeAlias = Literal["variables", "individuals"]

# Loadings of a unit axis below this are taken for 0, so that rounding never picks a sign.
_TIE = 1e-8


def axis_signs(axes: Matrix) -> Vector:
    """For each unit column, the ±1 that makes its sum positive (FactoMineR's rule).

    When the sum is 0, the first non-zero loading is made positive.
    """
    sums = axes.sum(axis=0)
    first = axes[(np.abs(axes) > _TIE).argmax(axis=0), np.arange(axes.shape[1])]
    return np.where(np.where(np.abs(sums) > _TIE, sums, first) < 0, -1.0, 1.0)


def _settle(values: Vector, axes: Matrix) -> Matrix:
    """The same eigenspaces, in a basis that does not depend on rounding or on the order of rows.

    Equal eigenvalues share a space in which any basis would do: follow the variables in order.
    """
    axes = axes.copy()
    starts = np.flatnonzero(-np.diff(values) > NEGLIGIBLE * np.abs(values[1:])) + 1
    for equal in np.split(np.arange(len(values)), starts):
        if len(equal) > 1:
            turn, _ = orthonormalise(axes[:, equal], np.sqrt(_TIE / len(axes)))
            axes[:, equal] = axes[:, equal] @ turn.T
    axes *= axis_signs(axes)
    return axes


@dataclass(frozen=True)
class Eigen:
    values: Vector  # decreasing
    vectors: Matrix  # unit columns


def symmetric_eigen(matrix: ArrayLike) -> Eigen:
    """The eigenvalues of a symmetric matrix, largest first, with signed eigenvectors."""
    values, vectors = np.linalg.eigh(as_square(matrix))
    return Eigen(values[::-1], _settle(values[::-1], vectors[:, ::-1]))


@dataclass(frozen=True)
class PCA:
    """A table's principal axes. Arrays have one column for each of the `rank` axes that exist."""

    scaled: Scaled  # `scaled.values` is Z
    route: Route
    spectrum: Vector  # every eigenvalue of the matrix diagonalised, rounding noise included
    axes: Matrix  # p × rank, the unit vectors u

    def first(self, count: int) -> "PCA":
        """With only its first axes, whose tables are far smaller."""
        return replace(self, axes=self.axes[:, :count])

    @property
    def rank(self) -> int:
        return int(self.axes.shape[1])

    @property
    def variances(self) -> Vector:
        """The non-zero eigenvalues: the variance along each axis."""
        return self.spectrum[: self.rank]

    @property
    def eigenvalues(self) -> Vector:
        """The first min(p, n − 1), as FactoMineR lists them; exactly 0 past the rank."""
        n, p = self.scaled.values.shape
        return np.pad(self.variances, (0, min(p, n - 1) - self.rank))

    @property
    def percent(self) -> Vector:
        return 100 * ratio(self.eigenvalues, float(self.variances.sum()))

    @cached_property
    def scores(self) -> Matrix:
        """n × rank: the individuals' coordinates, F = ZU."""
        return self.scaled.values @ self.axes

    @property
    def squared_distances(self) -> Vector:
        """Of each individual from the centre; exactly 0 within rounding of it."""
        distances = squared_norms(self.scaled.values)
        distances[distances < NEGLIGIBLE**2 * distances.max()] = 0
        return distances

    @property
    def ind_cos2(self) -> Matrix:
        """The share of each individual's squared distance on each axis; 0 for one at the centre."""
        return ratio(self.scores**2, self.squared_distances[:, None])

    @property
    def ind_contrib(self) -> Matrix:
        """Each individual's share of each axis, in percent."""
        return ratio(self.scores**2, len(self.scores) * self.variances / 100)

    @property
    def var_coord(self) -> Matrix:
        """p × rank: u√λ, the correlations of variables with axes when the table is scaled."""
        coordinates: Matrix = self.axes * np.sqrt(self.variances)
        return coordinates

    @property
    def var_cos2(self) -> Matrix:
        z = self.scaled.values
        return ratio(self.var_coord**2, squared_norms(z.T)[:, None] / len(z))

    @property
    def var_contrib(self) -> Matrix:
        """Each variable's share of each axis, in percent."""
        return 100 * self.axes**2

    def project(self, rows: ArrayLike) -> Matrix:
        """The coordinates of supplementary individuals, given in the original units."""
        return self.scaled.apply(rows) @ self.axes

    def supplementary(self, columns: ArrayLike) -> Matrix:
        """q × rank: the correlations of q other variables (n × q) with the axes."""
        extra = standardise(columns).values
        return ratio(extra.T @ self.scores, len(extra) * np.sqrt(self.variances))

    def approximate(self, k: int) -> Matrix:
        """Z rebuilt from its first k axes."""
        if k < 0:
            raise ValueError(f"the number of axes cannot be negative, got {k}")
        return self.scores[:, :k] @ self.axes[:, :k].T

    def reconstruct(self, k: int) -> Matrix:
        """The table, in its original units, rebuilt from its first k axes."""
        return self.scaled.restore(self.approximate(k))


def smaller_route(table: Matrix) -> Route:
    """The route whose square matrix is the smaller."""
    return "variables" if table.shape[1] <= len(table) else "individuals"


def diagonalise(z: Matrix, route: Route, count: int | None = None) -> tuple[Vector, Matrix]:
    """A centred table's spectrum, and its first `count` axes among those that exist, unsigned."""
    n, p = z.shape
    values, vectors = np.linalg.eigh((z.T @ z if route == "variables" else z @ z.T) / n)
    rank = min(numerical_rank(values), n - 1, p)
    axes = vectors[:, ::-1][:, :rank][:, :count]
    if route == "individuals":
        axes = z.T @ axes  # The transpose trick: u = Zᵀv/√(nλ), and √(nλ) is the length of Zᵀv.
        axes /= np.sqrt(squared_norms(axes.T))
    return values[::-1], axes


def pca(table: ArrayLike, *, scale: bool = True, route: Route | None = None) -> PCA:
    """The PCA of an n × p table. Only one square matrix is formed: by default, the smaller.

    An axis a million times shorter than the first counts as absent. Without scaling, columns in
    very different units can therefore lower the rank.
    """
    scaled = standardise(table, scale=scale)
    route = route or smaller_route(scaled.values)
    spectrum, axes = diagonalise(scaled.values, route)
    return PCA(scaled, route, spectrum, _settle(spectrum[: axes.shape[1]], axes))


@dataclass(frozen=True)
class PowerIteration:
    value: float
    vector: Vector  # unit, signed like an axis
    iterations: int
    gap: float  # ‖Au − λu‖/|λ|
    converged: bool


def covariance_product(centred: ArrayLike) -> Callable[[Vector], Vector]:
    """The map u ↦ XᵀXu/n, which never forms XᵀX."""
    x = as_matrix(centred)
    return lambda u: x.T @ (x @ u) / len(x)


def power_iteration(
    multiply: Callable[[Vector], Vector],
    size: int,
    *,
    tolerance: float = 1e-12,
    max_iterations: int = 10_000,
) -> PowerIteration:
    """The dominant eigenpair of a symmetric matrix known only by its product with a vector."""
    # A regular start, such as all ones, can be orthogonal to the answer.
    image = np.random.default_rng(0).standard_normal(size)
    iterations = 0
    while True:
        vector = image / np.linalg.norm(image)
        image = multiply(vector)
        iterations += 1
        value = float(vector @ image)
        gap = float(np.linalg.norm(image - value * vector)) / (abs(value) or 1)
        if gap <= tolerance or iterations >= max_iterations:
            signed = vector * axis_signs(vector[:, None])
            return PowerIteration(value, signed, iterations, gap, gap <= tolerance)
