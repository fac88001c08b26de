"""How many digits survive each route to the singular values."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Matrix, Vector, as_matrix

DIGITS = 16  # what a double-precision number holds, near enough


def with_singular_values(values: Vector, columns: int, seed: int) -> Matrix:
    """A random matrix with one row for each of `values`, which are its singular values."""
    random = np.random.default_rng(seed)
    left = np.linalg.qr(random.normal(size=(len(values), len(values)))).Q
    right = np.linalg.qr(random.normal(size=(columns, len(values)))).Q
    return np.asarray((left * values) @ right.T)


@dataclass(frozen=True)
class TwoRoutes:
    """A wide matrix's singular values, decreasing, with nothing rounded to zero."""

    direct: Vector  # by the SVD of X
    squared: Vector  # as roots of the eigenvalues of XXᵀ


def singular_values(matrix: ArrayLike) -> TwoRoutes:
    """An eigenvalue that rounding has made negative counts by its size."""
    x = as_matrix(matrix)
    roots = np.sqrt(np.abs(np.linalg.eigvalsh(x @ x.T)))
    return TwoRoutes(np.asarray(np.linalg.svdvals(x)), np.sort(roots)[::-1])


def correct_digits(found: ArrayLike, truth: ArrayLike) -> Array:
    """−log₁₀ of the relative error, between 0 and `DIGITS`."""
    error = np.abs(np.divide(found, truth) - 1)
    return np.asarray(np.log10(1 / np.clip(error, 10.0**-DIGITS, 1)))
