"""The numbers in the exercises on regression."""

import numpy as np

from planches.plate import Plate

from ...maths.eigen import symmetric_eigen
from ...maths.regression import least_squares, shrink_factors

X, Y = np.array([0, 1, 2, 3]), np.array([1, 3, 2, 6])
TWINS, LINKS = 0.8, np.array([0.6, 0.3])  # two predictors' correlation, and theirs with y
CLOSE, PENALTY = 0.98, 0.02


def plate() -> Plate:
    design, fit = np.column_stack([np.ones_like(X), X]), least_squares(X[:, None], Y)
    twins = np.array([[1, TWINS], [TWINS, 1]])
    beta = np.linalg.solve(twins, LINKS)
    close, difference = np.array([[1, CLOSE], [CLOSE, 1]]), np.array([1, -1])
    axes = symmetric_eigen(close)
    return Plate(
        values={
            "x": X,
            "y": Y,
            "gram": design.T @ design,
            "target": design.T @ Y,
            "line": [fit.intercept, fit.coefficients[0]],
            "residuals": fit.residuals,
            "orthogonal": np.allclose(design.T @ fit.residuals, 0),
            "squares": [fit.residuals @ fit.residuals, len(Y) * Y.var()],
            "r2": fit.r2,
            "twins": TWINS,
            "links": LINKS,
            "beta": beta,
            "flips": beta[1] < 0 < LINKS[1],
            "close": CLOSE,
            "penalty": PENALTY,
            "eigenvalues": axes.values,
            "share": axes.values[0] / 2,
            "blind": abs(axes.vectors[:, 0] @ close @ difference) < 1e-12,
            "damped": np.linalg.solve(close + PENALTY * np.eye(2), close @ difference),
            "factor": shrink_factors(axes.values, PENALTY)[0, 1],
        }
    )
