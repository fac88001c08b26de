"""The numbers in the exercises on the singular value decomposition."""

import numpy as np

from planches.plate import Check, Plate

from ...maths.accuracy import singular_values
from ...maths.geometry import svd

MATRIX = np.array([[3, 0], [4, 5]])
SPECTRUM = np.array([12, 6, 4, 2, 2, 1])
ROWS, COLUMNS, TOLERATED = 100, 60, 0.25
TINY = 1e-9


def plate() -> Plate:
    parts = svd(MATRIX)
    squares = np.linalg.eigvalsh(MATRIX.T @ MATRIX)[::-1]
    layers = svd(np.diag(SPECTRUM))
    errors = np.array([layers.error(k) for k in range(len(SPECTRUM))])
    enough = int(np.argmax(errors / errors[0] < TOLERATED))
    # Läuchli's matrix: 1 + ε² rounds to 1.
    routes = singular_values([[1, TINY, 0], [1, 0, TINY]])
    return Plate(
        values={
            "gram": MATRIX.T @ MATRIX,
            "squares": squares,
            "sigma": parts.values,
            "u1": parts.right[:, 0],
            "v1": parts.left[:, 0],
            "area": parts.values.prod(),
            "gap": Check(parts.values**2, squares),
            "spectrum": SPECTRUM,
            "rows": ROWS,
            "columns": COLUMNS,
            "tolerated": TOLERATED,
            "total": errors[0] ** 2,
            "left_out": errors[enough - 1 : enough + 1] ** 2,
            "relative": errors[enough - 1 : enough + 1] / errors[0],
            "too_few": enough - 1,
            "enough": enough,
            "stored": enough * (ROWS + COLUMNS + 1),
            "cells": ROWS * COLUMNS,
            "direct": routes.direct,
            "trick_fails": abs(routes.squared[1] / TINY - 1) > 0.5,
        }
    )
