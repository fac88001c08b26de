"""The numbers in the exercises on discriminant analysis."""

import numpy as np

from planches.plate import Plate

from ...datasets.penguins import MASS, read_penguins
from ...maths.discriminant import correlation_ratios, discriminant, scatter
from ...maths.inverse import mahalanobis

SERIES = np.array([[1, 2, 3], [5, 7, 9]])
WITHIN, CENTRES, STRANGER = np.array([[2, 1], [1, 1]]), np.array([[0, 0], [2, 0]]), np.array([2, 2])


def plate() -> Plate:
    column, groups = SERIES.reshape(-1, 1), np.repeat([0, 1], SERIES.shape[1])
    parts, inverse = scatter(column, groups), np.linalg.inv(WITHIN)
    a, offsets = inverse @ (CENTRES[1] - CENTRES[0]), STRANGER - CENTRES
    penguins = read_penguins()
    in_kilograms = penguins.table / np.where(np.arange(4) == MASS, 1000, 1)
    fits = [discriminant(x, penguins.species) for x in (penguins.table, in_kilograms)]
    return Plate(
        values={
            "series": SERIES,
            "centres": parts.centres[:, 0],
            "mean": column.mean(),
            "parts": [parts.between.item(), parts.within.item(), column.var()],
            "ratio": correlation_ratios(column, groups)[0],
            "a": a,
            "threshold": a @ CENTRES.mean(axis=0),
            "score": a @ STRANGER,
            "squared": mahalanobis(offsets, inverse),
            "plain": (offsets**2).sum(axis=1),
            "disagree": mahalanobis(offsets, inverse).argmin() == 0
            and (offsets**2).sum(axis=1).argmin() == 1,
            "unit_free": np.allclose(penguins.table @ fits[0].axes, in_kilograms @ fits[1].axes),
        }
    )
