"""The principal axes of a cloud (Z, M, D), of which PCA, CA and MCA are cases.

Axes solve ZᵀDZM u = λu with uᵀMu = 1. Rows stand at F = ZMu, and columns at G = u√λ = ZᵀDF/√λ.
Names and signs follow FactoMineR: rows are "individuals" and columns "variables".
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Matrix, Vector, numerical_rank, ratio, squared_norms
from .clouds import Cloud, Route, as_codes
from .eigen import settle
from .scaling import mean_squares, standardise


@dataclass(frozen=True)
class Projected:
    """Rows or columns that took no part in finding the axes. One line for each."""

    coord: Matrix
    cos2: Matrix

    @staticmethod
    def of(coord: Matrix, squares: Vector) -> "Projected":
        """From coordinates, and squared lengths in the whole space."""
        return Projected(coord, ratio(coord**2, squares[:, None]))


@dataclass(frozen=True)
class Groups:
    """The groups of rows that a qualitative variable makes."""

    weights: Vector  # each group's share of the rows' weight
    centres: Matrix  # groups × rank; 0 for an empty group
    eta2: Vector  # the share of each axis's variance that lies between the groups


@dataclass(frozen=True)
class Decomposition:
    """Arrays have one column for each of the `rank` axes that exist."""

    cloud: Cloud
    route: Route
    spectrum: Vector  # every eigenvalue of the matrix diagonalised, rounding noise included
    eigenvalues: Vector  # the first `cloud.dimension`; exactly 0 for an axis that does not exist
    axes: Matrix  # p × rank, the vectors u

    def first(self, count: int) -> Self:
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
    def inertia(self) -> float:
        """The weighted mean of the rows' squared distances from the centre."""
        return float(self.eigenvalues.sum())

    @property
    def percent(self) -> Vector:
        return 100 * ratio(self.eigenvalues, self.inertia)

    @property
    def factors(self) -> Matrix:
        """p × rank: Mu, the coefficients that give a row's coordinates."""
        return self.cloud.metric[:, None] * self.axes

    @cached_property
    def scores(self) -> Matrix:
        """n × rank: the rows' coordinates, F = ZMu."""
        return self.cloud.times(self.factors)

    @property
    def squared_distances(self) -> Vector:
        """Of each row from the centre; exactly 0 within rounding of it."""
        distances = self.cloud.row_squares()
        distances[distances < NEGLIGIBLE**2 * distances.max()] = 0
        return distances

    @property
    def ind_cos2(self) -> Matrix:
        """The share of each row's squared distance on each axis; 0 for one at the centre."""
        return ratio(self.scores**2, self.squared_distances[:, None])

    @property
    def ind_contrib(self) -> Matrix:
        """Each row's share of each axis, in percent."""
        shares = ratio(self.scores**2, self.variances / 100)
        shares *= self.cloud.weights[:, None]
        return shares

    @property
    def var_coord(self) -> Matrix:
        """p × rank: the columns' coordinates, G = u√λ."""
        coordinates: Matrix = self.axes * np.sqrt(self.variances)
        return coordinates

    @property
    def var_cos2(self) -> Matrix:
        return ratio(self.var_coord**2, self.cloud.column_squares()[:, None])

    @property
    def var_contrib(self) -> Matrix:
        """Each column's share of each axis, in percent."""
        return 100 * (self.factors * self.axes)

    def place_rows(self, rows: Matrix) -> Projected:
        """Supplementary rows (m × p), in the units of Z."""
        if rows.shape[1] != len(self.axes):
            raise ValueError(f"expected rows of {len(self.axes)} values, got {rows.shape[1]}")
        squares = rows**2 @ self.cloud.metric
        squares[squares < NEGLIGIBLE**2 * self.inertia] = 0
        return Projected.of(rows @ self.factors, squares)

    def place_columns(self, columns: Matrix) -> Projected:
        """Supplementary columns (n × q), in the units of Z."""
        weights = self.cloud.weights
        if len(columns) != len(weights):
            raise ValueError(f"expected columns of {len(weights)} values, got {len(columns)}")
        coord = ratio((columns.T * weights) @ self.scores, np.sqrt(self.variances))
        return Projected.of(coord, mean_squares(columns, weights))

    def supplementary(self, columns: ArrayLike) -> Matrix:
        """q × rank: the correlations of q other variables (n × q) with the axes."""
        return self.place_columns(standardise(columns, weights=self.cloud.weights).values).coord

    def groups(self, levels: ArrayLike) -> Groups:
        """The groups that `levels` makes, by giving each row a number from 0."""
        codes, weights = as_codes(np.reshape(levels, (-1, 1)))[:, 0], self.cloud.weights
        if len(codes) != len(weights):
            raise ValueError(f"expected {len(weights)} levels, got {len(codes)}")
        shares = np.asarray(np.bincount(codes, weights), dtype=np.float64)
        sums = np.zeros((len(shares), self.rank))
        np.add.at(sums, codes, self.scores * weights[:, None])
        centres = ratio(sums, shares[:, None])
        return Groups(shares, centres, ratio(shares @ centres**2, self.variances))

    def approximate(self, k: int) -> Matrix:
        """Z rebuilt from its first k axes."""
        if k < 0:
            raise ValueError(f"the number of axes cannot be negative, got {k}")
        return self.scores[:, :k] @ self.axes[:, :k].T


def smaller_route(cloud: Cloud) -> Route:
    """The route whose square matrix is the smaller."""
    return "variables" if len(cloud.metric) <= len(cloud.weights) else "individuals"


def diagonalise(
    cloud: Cloud, route: Route | None = None, count: int | None = None
) -> tuple[Vector, Matrix]:
    """The spectrum, and the unit vectors M^½u of the first `count` axes that exist, unsigned."""
    route = route or smaller_route(cloud)
    values, vectors = np.linalg.eigh(cloud.square(route))
    rank = min(numerical_rank(values), cloud.dimension)
    units = vectors[:, ::-1][:, :rank][:, :count]
    if route == "individuals":
        # The transpose trick: Yᵀv is an eigenvector of YᵀY, and its length is √λ.
        units = cloud.transposed_times(np.sqrt(cloud.weights)[:, None] * units)
        units *= np.sqrt(cloud.metric)[:, None]
        units /= np.sqrt(squared_norms(units.T))
    return values[::-1], units


def decompose(cloud: Cloud, route: Route | None = None) -> Decomposition:
    """A cloud's principal axes. Only one square matrix is formed: by default, the smaller."""
    route = route or smaller_route(cloud)
    spectrum, units = diagonalise(cloud, route)
    variances = spectrum[: units.shape[1]]
    axes = settle(variances, units)
    axes /= np.sqrt(cloud.metric)[:, None]
    eigenvalues = np.pad(variances, (0, cloud.dimension - len(variances)))
    return Decomposition(cloud, route, spectrum, eigenvalues, axes)
