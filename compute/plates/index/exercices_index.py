"""The numbers in the explainer's exercises."""

import numpy as np

from planches.plate import Plate

from ...maths.arrays import Matrix
from ...maths.inverse import gauss_jordan, mahalanobis, partial_correlations
from ...maths.pca import pca
from ...maths.regression import pseudo_inverse

ROW = np.array([1, 2, 2])  # of the wide table, and of the lone equation
POINT, ARROW, MEAN, DEVIATION = np.array([2, -1]), np.array([0.5, 0.3]), 11, 4
LINK = 0.8  # between neighbours in the chain
ALICE, BRUNO = (2, 2), (1, -1)
TWINS, WITH_RESPONSE, PENALTY = 0.99, np.array([0.62, 0.58]), 0.1
TARGET = 9


def pair(r: float) -> Matrix:
    return np.array([[1, r], [r, 1]])


def plate() -> Plate:
    wide = pca(np.array([ROW, -ROW]), scale=False, route="variables")
    chain = LINK ** np.abs(np.subtract.outer(range(3), range(3)))
    precision = gauss_jordan(chain).inverse
    partial = partial_correlations(precision)
    lengths = np.square([ALICE, BRUNO]).sum(axis=1)
    tie = (lengths[0] - lengths[1]) / lengths.sum()
    shortest = pseudo_inverse([ROW]) @ [TARGET]
    return Plate(
        values={
            "row": ROW,
            "opposite": -ROW,
            "variance": wide.variances[0],
            "axis": wide.axes[:, 0],
            "point": POINT,
            "arrow": ARROW,
            "mean": MEAN,
            "deviation": DEVIATION,
            "product": POINT @ ARROW,
            "mark": MEAN + DEVIATION * (POINT @ ARROW),
            "link": LINK,
            "far_link": chain[0, 2],
            "vif": precision.diagonal(),
            "chain_is_cut": abs(partial[0, 2]) < 1e-12,
            "alice": ALICE,
            "bruno": BRUNO,
            "tie": tie,
            "tied": np.isclose(*mahalanobis([ALICE, BRUNO], gauss_jordan(pair(tie)).inverse)),
            "twins": TWINS,
            "with_response": WITH_RESPONSE,
            "penalty": PENALTY,
            "twin_eigenvalues": np.linalg.eigvalsh(pair(TWINS))[::-1],
            "plain": np.linalg.solve(pair(TWINS), WITH_RESPONSE),
            "ridge": np.linalg.solve(pair(TWINS) + PENALTY * np.eye(2), WITH_RESPONSE),
            "target": TARGET,
            "gram": ROW @ ROW,
            "shortest": shortest,
            "length": np.linalg.norm(shortest),
        }
    )
