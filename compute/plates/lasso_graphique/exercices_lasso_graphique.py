"""The numbers in the exercises on the graphical lasso."""

from math import comb

import numpy as np

from planches.plate import Check, Plate

from ...maths.glasso import glasso, glasso_path
from ...maths.inverse import partial_correlations

PATIENTS, GENES = 50, 1000
PAIR, PENALTY = 0.6, 0.2
LINK, WEAK_LINK = 0.8, 0.4


def indirect_link(r: float, penalties: list[float]) -> list[bool]:
    """Whether the lasso links the two ends of a chain of three, for each penalty."""
    chain = r ** np.abs(np.subtract.outer(range(3), range(3)))
    return [fit.precision[0, 2] != 0 for fit in glasso_path(chain, penalties)]


def plate() -> Plate:
    (fit,) = glasso_path([[1, PAIR], [PAIR, 1]], [PENALTY], tolerance=1e-13)
    shrunk = PAIR - PENALTY
    limit = 2 * LINK - 1
    return Plate(
        values={
            "patients": PATIENTS,
            "genes": GENES,
            "rank": PATIENTS - 1,
            "null": GENES - (PATIENTS - 1),
            "pairs": comb(GENES, 2),
            "cells": PATIENTS * GENES,
            "pair": PAIR,
            "penalty": PENALTY,
            "shrunk": shrunk,
            "theta": fit.precision[0],
            "partial": partial_correlations(fit.precision)[0, 1],
            "gap": Check(fit.precision[0], np.array([1, -shrunk]) / (1 - shrunk**2)),
            "pair_is_cut": len(glasso([[1, PAIR], [PAIR, 1]], PAIR).edges) == 0,
            "link": LINK,
            "indirect": LINK**2,
            "limit": limit,
            "weak_link": WEAK_LINK,
            "weak_indirect": WEAK_LINK**2,
            "limit_holds": indirect_link(LINK, [limit - 0.01, limit + 0.01]) == [True, False],
            "weak_is_clean": not any(indirect_link(WEAK_LINK, [0.01, 0.1, 0.2, 0.3])),
        }
    )
