"""From points to their distances, and back: classical multidimensional scaling."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, Vector, as_matrix, as_square
from .eigen import symmetric_eigen


def pairwise_distances(points: ArrayLike) -> Matrix:
    """The n × n distances between a few rows."""
    x = as_matrix(points)
    distances: Matrix = np.linalg.norm(x[:, None] - x, axis=2)
    return distances


def scalar_products(distances: ArrayLike) -> Matrix:
    """XXᵀ for the centred points that have these distances, if there are any."""
    products = -(as_square(distances) ** 2) / 2
    products -= products.mean(axis=1, keepdims=True)
    products -= products.mean(axis=0)
    return products


@dataclass(frozen=True)
class Recovered:
    eigenvalues: Vector  # all n of XXᵀ/n, decreasing; a negative one means that no such X exists
    points: Matrix  # n × k; 0 on an axis whose eigenvalue is negative


def classical_scaling(distances: ArrayLike, k: int = 2) -> Recovered:
    """The first k principal components of points known only by their distances."""
    products = scalar_products(distances)
    eigen = symmetric_eigen(products)
    points = eigen.vectors[:, :k] * np.sqrt(np.maximum(eigen.values[:k], 0))
    return Recovered(eigen.values / len(products), points)


def aligned(points: Matrix, target: Matrix) -> Matrix:
    """`points` turned or mirrored about the origin, as near as can be to `target` (Procrustes)."""
    left, _, right = np.linalg.svd(points.T @ target)
    turned: Matrix = points @ left @ right
    return turned
