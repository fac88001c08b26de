"""Array types, and the rule that decides what counts as zero."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = Array
Matrix: TypeAlias = Array
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

# An eigenvalue, singular value or pivot this much smaller than the largest is rounding noise.
# It leaves a margin of a few thousand roundings, for sums over long tables.
NEGLIGIBLE = 1e-12


def as_matrix(values: ArrayLike, *, holes: bool = False) -> Matrix:
    """`values` as a table of finite floats. With `holes`, NaN is allowed too."""
    matrix = np.asarray(values, dtype=np.float64)
    if matrix.ndim != 2 or matrix.size == 0:
        raise ValueError(f"expected a table with rows and columns, got shape {matrix.shape}")
    bad = np.isinf(matrix) if holes else ~np.isfinite(matrix)
    if bad.any():
        row, column = np.argwhere(bad)[0]
        raise ValueError(f"cell [{row}, {column}] is {matrix[row, column]}, not a finite number")
    return matrix


def as_square(values: ArrayLike) -> Matrix:
    """`values` as a square matrix of finite floats."""
    matrix = as_matrix(values)
    if len(matrix) != matrix.shape[1]:
        raise ValueError(f"expected a square matrix, got shape {matrix.shape}")
    return matrix


def as_vector(values: ArrayLike, length: int) -> Vector:
    """`values` as `length` finite floats."""
    vector = np.asarray(values, dtype=np.float64)
    if vector.shape != (length,):
        raise ValueError(f"expected {length} values, got shape {vector.shape}")
    return as_matrix(vector[:, None])[:, 0]


def numerical_rank(spectrum: Vector) -> int:
    """How many of these eigenvalues or singular values are not zero."""
    sizes = np.abs(spectrum)
    return int(np.count_nonzero(sizes > NEGLIGIBLE * sizes.max(initial=0)))


def largest_gap(first: ArrayLike, second: ArrayLike) -> float:
    """The largest absolute difference between two results."""
    return float(np.abs(np.subtract(first, second)).max(initial=0))


def ratio(top: Array, bottom: Array | float) -> Array:
    """`top / bottom`, and 0 where `bottom` is 0: a share of nothing."""
    shares = np.zeros(np.broadcast_shapes(top.shape, np.shape(bottom)))
    np.divide(top, bottom, out=shares, where=np.not_equal(bottom, 0))
    return shares


def squared_norms(rows: Matrix) -> Vector:
    """The squared length of each row, without a temporary copy of the table."""
    norms: Vector = np.einsum("ij,ij->i", rows, rows)
    return norms


def orthonormalise(rows: Matrix, shortest: float) -> tuple[Matrix, list[int]]:
    """An orthonormal basis (as rows) built from `rows` in order, and the rows that it used.

    A row is passed over when no more than `shortest` of its length lies outside the earlier ones.
    """
    basis = np.empty((min(rows.shape), rows.shape[1]))
    used: list[int] = []
    for index, row in enumerate(rows):
        if len(used) == len(basis):
            break
        known = basis[: len(used)]
        rest = row - (known @ row) @ known
        rest -= (known @ rest) @ known  # A second pass removes what rounding left of the first.
        length = np.linalg.norm(rest)
        if length > shortest:
            basis[len(used)] = rest / length
            used.append(index)
    return basis[: len(used)], used
