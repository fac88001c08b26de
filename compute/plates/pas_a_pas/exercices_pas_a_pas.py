"""The numbers of the exercises of the step-by-step page."""

import numpy as np

from planches.plate import Plate

from ...datasets.nine_pupils import nine_pupils
from ...maths.inverse import gauss_jordan


def plate() -> Plate:
    z = nine_pupils().z
    n = len(z)
    r = z[:, 0] @ z[:, 1] / n
    pair = np.array([[1, r], [r, 1]])
    inverse = gauss_jordan(pair).inverse
    widening = 3
    return Plate(
        values={
            "first": z[0],
            "second": z[1],
            "products": z[0] * z[1],
            "likeness": z[0] @ z[1] / n,
            "rows_sum_to_zero": np.abs((z @ z.T).sum(axis=1)).max() < 1e-10,
            "r": r,
            "pivot": 1 - r**2,
            "inverse_diagonal": inverse[0, 0],
            "inverse_corner": inverse[0, 1],
            "widening": widening,
            "needed_vif": widening**2,
            "needed_r": np.sqrt(1 - 1 / widening**2),
            "needed_pupils": n * widening**2,
        }
    )
