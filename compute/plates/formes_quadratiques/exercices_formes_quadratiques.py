"""The numbers of the exercises on quadratic forms."""

import numpy as np

from planches.plate import Plate

from ...maths.eigen import symmetric_eigen
from ...maths.inverse import gauss_jordan


def plate() -> Plate:
    a, b, c = 5, 2, 2
    eigen = symmetric_eigen([[a, b], [b, c]])

    r = 0.9
    claimed = np.array([[1, r, r], [r, 1, -r], [r, -r, 1]])
    witness = np.array([1, -1, -1])
    height = witness @ claimed @ witness

    covariance = np.array([[1, 0.8], [0.8, 1]])
    points = np.array([[2, 2], [1, -1]])
    levels = ((points @ gauss_jordan(covariance).inverse) * points).sum(axis=1)
    squares = (points**2).sum(axis=1)
    return Plate(
        values={
            "terms": [a, 2 * b, c],
            "b": b,
            "trace": a + c,
            "determinant": a * c - b * b,
            "eigenvalues": eigen.values,
            "axes": eigen.vectors.T,
            "semi_axes": 1 / np.sqrt(eigen.values),
            "degenerate_c": b * b / a,
            "is_definite": eigen.values[-1] > 0,
            "claimed": claimed[[0, 0, 1], [1, 2, 2]],
            "height": height,
            "quotient": height / (witness @ witness),
            "spectrum": symmetric_eigen(claimed).values,
            "is_impossible": height < 0,
            "r": covariance[0, 1],
            "points": points,
            "variances": symmetric_eigen(covariance).values,
            "squares": squares,
            "levels": levels,
            "order_flips": squares[0] > squares[1] and levels[0] < levels[1],
        }
    )
