"""Fisher's discriminant analysis. Variances have divisor n, and groups are numbered from 0."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Indices, Matrix, Vector, as_matrix, numerical_rank
from .eigen import axis_signs, symmetric_eigen
from .inverse import SingularError
from .scaling import centre


@dataclass(frozen=True)
class Scatter:
    """A table's covariance matrix, split in two: Σ = W + B."""

    centres: Matrix  # a row for each group, in the table's units
    within: Matrix  # W, of the rows about their own centres
    between: Matrix  # B, of the centres, each weighing as much as its group


def scatter(table: ArrayLike, groups: ArrayLike) -> Scatter:
    centred, labels = centre(table), np.asarray(groups)
    n = len(centred.values)
    if labels.shape != (n,):
        raise ValueError(f"expected a group for each of {n} rows, got shape {labels.shape}")
    found = np.unique(labels)
    if len(found) < 2 or not np.array_equal(found, np.arange(len(found))):
        raise ValueError(f"expected two groups or more, numbered from 0, got {found.tolist()}")
    centres = np.array([centred.values[labels == group].mean(axis=0) for group in found])
    own = centres[labels.astype(np.intp)]
    rest = centred.values - own
    return Scatter(centres + centred.mean, rest.T @ rest / n, own.T @ own / n)


def correlation_ratios(table: ArrayLike, groups: ArrayLike) -> Vector:
    """η² for each column: the share of its variance that lies between the groups."""
    parts = scatter(table, groups)
    return np.asarray(np.diag(parts.between) / np.diag(parts.between + parts.within))


def nearest_centre(rows: Matrix, centres: Matrix) -> Indices:
    return np.asarray(((rows[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1))


@dataclass(frozen=True)
class Discriminant:
    """The eigenvectors of W⁻¹B whose eigenvalue is not zero: fewer than there are groups."""

    scatter: Scatter
    ratios: Vector  # aᵀBa / aᵀWa, decreasing
    axes: Matrix  # a column a for each, with aᵀWa = 1

    def classify(self, rows: ArrayLike) -> Indices:
        """The nearest centre for the metric W⁻¹. The groups' sizes play no part."""
        return nearest_centre(as_matrix(rows) @ self.axes, self.scatter.centres @ self.axes)


def discriminant(table: ArrayLike, groups: ArrayLike, *, penalty: float = 0) -> Discriminant:
    """Whiten within the groups, then take the principal axes of their centres.

    A `penalty` α puts W + αI in the place of W. Raises `SingularError` if that has no inverse.
    """
    if penalty < 0:
        raise ValueError(f"a penalty cannot be negative, got {penalty}")
    parts = scatter(table, groups)
    within = parts.within + penalty * np.eye(len(parts.within))
    # Each column is brought to a total variance of 1, so that no unit decides the rank.
    spread = np.sqrt(np.diag(within + parts.between))
    spread[spread == 0] = 1
    shape = symmetric_eigen(within / np.outer(spread, spread))
    rank = numerical_rank(np.r_[1, shape.values]) - 1
    if rank < len(within):
        raise SingularError(rank, len(within))
    whitening = shape.vectors / np.sqrt(shape.values) / spread[:, None]
    apart = symmetric_eigen(whitening.T @ parts.between @ whitening)
    count = min(len(parts.centres) - 1, int(np.sum(apart.values > NEGLIGIBLE * apart.values[0])))
    axes = whitening @ apart.vectors[:, :count]
    weights = axes * spread[:, None]
    signs = axis_signs(weights / np.linalg.norm(weights, axis=0))
    return Discriminant(parts, apart.values[:count], axes * signs)


def recognised(table: Matrix, groups: Indices, *, penalty: float = 0, folds: int = 5) -> Vector:
    """The share of each group's rows that the rule sends back to it, when fitted without them.

    Every group needs two rows.
    """
    part = np.argsort(np.argsort(groups, kind="stable")) % folds
    right = np.zeros(len(groups))
    for out in (part == k for k in np.unique(part)):
        rule = discriminant(table[~out], groups[~out], penalty=penalty)
        right[out] = rule.classify(table[out]) == groups[out]
    return np.asarray(np.bincount(groups, right) / np.bincount(groups))
