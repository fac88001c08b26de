"""Angles, projections, orthonormal bases and the singular value decomposition."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    NEGLIGIBLE,
    Array,
    Matrix,
    Vector,
    as_matrix,
    numerical_rank,
    orthonormalise,
    ratio,
    squared_norms,
)
from .eigen import axis_signs


def _unit_rows(rows: Matrix) -> Matrix:
    return ratio(rows, np.sqrt(squared_norms(rows))[:, None])


def cosine(first: ArrayLike, second: ArrayLike) -> float:
    """The cosine of the angle between two vectors; 0 if one of them is null."""
    a, b = _unit_rows(as_matrix(np.stack([first, second])))
    return float(np.clip(a @ b, -1, 1))


def project(points: ArrayLike, onto: ArrayLike) -> Array:
    """The orthogonal projection of a point, or of rows, on the span of a vector, or of rows."""
    basis, _ = orthonormalise(_unit_rows(as_matrix(np.atleast_2d(onto))), NEGLIGIBLE)
    return np.asarray(points, dtype=np.float64) @ basis.T @ basis


@dataclass(frozen=True)
class GramSchmidtStep:
    """vector = the sum of its shadows + remainder."""

    vector: Vector
    shadows: Matrix  # its projection on each earlier unit vector, one per row
    remainder: Vector
    unit: Vector | None  # None when the vector adds no direction


@dataclass(frozen=True)
class GramSchmidt:
    basis: Matrix  # orthonormal rows
    steps: tuple[GramSchmidtStep, ...]  # one for each vector given


def gram_schmidt(vectors: ArrayLike) -> GramSchmidt:
    """Orthonormalise vectors, given as rows, in their order."""
    rows = as_matrix(vectors)
    basis, used = orthonormalise(_unit_rows(rows), NEGLIGIBLE)
    steps = []
    for index, vector in enumerate(rows):
        earlier = basis[: np.searchsorted(used, index)]
        shadows = (earlier @ vector)[:, None] * earlier
        unit = basis[len(earlier)] if index in used else None
        steps.append(GramSchmidtStep(vector, shadows, vector - shadows.sum(axis=0), unit))
    return GramSchmidt(basis, tuple(steps))


@dataclass(frozen=True)
class SVD:
    """A = left × diag(values) × rightᵀ, without the singular values that are zero."""

    left: Matrix  # n × rank
    values: Vector  # decreasing
    right: Matrix  # p × rank, signed like principal axes

    @property
    def rank(self) -> int:
        return len(self.values)

    def approximate(self, k: int) -> Matrix:
        """The closest matrix of rank k at most."""
        if k < 0:
            raise ValueError(f"a rank cannot be negative, got {k}")
        return (self.left[:, :k] * self.values[:k]) @ self.right[:, :k].T

    def error(self, k: int) -> float:
        """The Frobenius distance to `approximate(k)`, as Eckart and Young's theorem gives it."""
        return float(np.linalg.norm(self.values[k:]))


def svd(matrix: ArrayLike) -> SVD:
    """The compact singular value decomposition."""
    a = as_matrix(matrix)
    wide = len(a) < a.shape[1]  # LAPACK is quicker on the tall one of A and Aᵀ.
    u, values, vt = np.linalg.svd(a.T if wide else a, full_matrices=False)
    rank = numerical_rank(values)
    left, right = (vt[:rank].T, u[:, :rank]) if wide else (u[:, :rank], vt[:rank].T)
    signs = axis_signs(right)
    return SVD(left * signs, values[:rank], right * signs)


def rotation(angle: float) -> Matrix:
    """The matrix that turns the plane anticlockwise by `angle` radians."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@dataclass(frozen=True)
class PlaneSVD:
    """A = rotation(last) × diag(stretch) × rotation(first), with angles in radians."""

    first: float  # a quarter turn at most, either way
    stretch: Vector  # the singular values; the second is negated when A flips the plane
    last: float  # a half turn at most, either way


def plane_svd(matrix: ArrayLike) -> PlaneSVD:
    """A 2 × 2 matrix as a rotation, a stretch along the axes and a rotation, in closed form."""
    square = as_matrix(matrix)
    if square.shape != (2, 2):
        raise ValueError(f"expected a 2 × 2 matrix, got shape {square.shape}")
    (a, b), (c, d) = square
    # A is a scaled rotation plus a scaled reflection: z ↦ turn·z + flip·z̄ on complex numbers.
    turn, flip = complex(a + d, c - b) / 2, complex(a - d, c + b) / 2
    first = float(np.angle(turn * flip.conjugate())) / 2 if turn and flip else 0.0
    last = np.angle(turn * np.exp(-1j * first) if turn else flip)
    return PlaneSVD(first, np.array([abs(turn) + abs(flip), abs(turn) - abs(flip)]), float(last))
