"""Principal component analysis: the decomposition of a centred table, usually scaled."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_matrix
from .clouds import Route, Table
from .decomposition import Decomposition, Projected, decompose
from .eigen import axis_signs
from .scaling import Scaled, standardise


@dataclass(frozen=True)
class PCA(Decomposition):
    """The metric is the identity, so the axes are unit vectors.

    When the table is scaled, `var_coord` holds the correlations of variables with axes.
    """

    scaled: Scaled  # `scaled.values` is Z
    is_scaled: bool

    def project(self, rows: ArrayLike) -> Matrix:
        """The coordinates of supplementary individuals, given in the original units."""
        return self.scaled.apply(rows) @ self.axes

    def supplementary_rows(self, rows: ArrayLike) -> Projected:
        """Other individuals (m × p), given in the original units."""
        return self.place_rows(self.scaled.apply(as_matrix(rows)))

    def supplementary_columns(self, columns: ArrayLike) -> Projected:
        """Other variables (n × q), centred and scaled like the table's own."""
        extra = standardise(columns, scale=self.is_scaled, weights=self.cloud.weights)
        return self.place_columns(extra.values)

    def reconstruct(self, k: int) -> Matrix:
        """The table, in its original units, rebuilt from its first k axes."""
        return self.scaled.restore(self.approximate(k))


def pca(
    table: ArrayLike,
    *,
    scale: bool = True,
    weights: ArrayLike | None = None,
    route: Route | None = None,
) -> PCA:
    """The PCA of an n × p table. Only one square matrix is formed: by default, the smaller.

    A row of weight 2 counts as two rows, in the means and the deviations too.
    An axis a million times shorter than the first counts as absent. Without scaling, columns in
    very different units can therefore lower the rank.
    """
    scaled = standardise(table, scale=scale, weights=weights)
    found = decompose(Table.of(scaled.values, weights), route)
    return PCA(**vars(found), scaled=scaled, is_scaled=scale)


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
