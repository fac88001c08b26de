"""Eigenvectors whose signs and order do not depend on rounding."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Matrix, Vector, as_square, orthonormalise

# Loadings of a unit axis below this are taken for 0, so that rounding never picks a sign.
_TIE = 1e-8


def axis_signs(axes: Matrix) -> Vector:
    """For each unit column, the ±1 that makes its sum positive (FactoMineR's rule).

    When the sum is 0, the first non-zero loading is made positive.
    """
    sums = axes.sum(axis=0)
    first = axes[(np.abs(axes) > _TIE).argmax(axis=0), np.arange(axes.shape[1])]
    return np.where(np.where(np.abs(sums) > _TIE, sums, first) < 0, -1.0, 1.0)


def settle(values: Vector, axes: Matrix) -> Matrix:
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
    return Eigen(values[::-1], settle(values[::-1], vectors[:, ::-1]))
