"""The numbers in the exercises on correspondence analysis."""

import numpy as np

from planches.plate import Plate

from ...maths.correspondence import ca, mca

SQUARE = np.array([[40, 10], [10, 40]])
BLOCKS = np.array([[6, 2, 0], [1, 5, 0], [0, 0, 4]])
PEOPLE, QUESTIONS, LEVELS = 200, 10, 4


def plate() -> Plate:
    square = ca(SQUARE)
    answers = np.random.default_rng(0).integers(LEVELS, size=(PEOPLE, QUESTIONS))
    fit = mca(answers)
    answers[0, 0] = LEVELS
    odd = mca(answers)
    return Plate(
        values={
            "top": SQUARE[0],
            "bottom": SQUARE[1],
            "profile": SQUARE[0] / SQUARE[0].sum(),
            "inertia": square.inertia,
            "chi2": square.chi2,
            "place": abs(square.scores[0, 0]),
            "barycentre": abs(SQUARE[0] @ square.var_coord[:, 0] / SQUARE[0].sum()),
            "blocks_give_one": np.isclose(ca(BLOCKS).variances[0], 1),
            "people": PEOPLE,
            "questions": QUESTIONS,
            "levels": LEVELS,
            "total": fit.inertia,
            "axes": fit.rank,
            "mean": fit.variances.mean(),
            "ceiling": 1 / fit.inertia,
            "lone_inertia": (odd.cloud.metric * odd.cloud.column_squares())[LEVELS],
            "usual_inertia": (1 - 1 / LEVELS) / QUESTIONS,
        }
    )
