"""What the plates on quadratic forms of the plane share. Every argument may be live."""

import numpy as np

from planches.plate import Live, Panel, Value, tabulate

from ...charts.plane import rails
from ...maths.arrays import NEGLIGIBLE, Matrix, Vector
from ...maths.eigen import symmetric_eigen


def spectrum(matrix: Value) -> tuple[Live, Live]:
    """Decreasing eigenvalues, with a true 0 for rounding noise, and eigenvectors as columns."""

    def one(square: Matrix) -> tuple[Vector, Matrix]:
        eigen = symmetric_eigen(square)
        sizes = np.abs(eigen.values)
        return np.where(sizes > NEGLIGIBLE * sizes.max(), eigen.values, 0), eigen.vectors

    values, vectors = tabulate(one, matrix)
    return values, vectors


def eigenlines(panel: Panel, vectors: Value) -> None:
    """The lines that carry the columns of `vectors`, across a `plane`."""
    rails(panel, vectors, "variable", dash=(2, 3))
