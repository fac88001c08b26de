"""The numbers in the exercises on the basics of PCA."""

import numpy as np

from planches.plate import Plate

from ...datasets.decathlon import events, read_decathlon
from ...maths.eigen import symmetric_eigen
from ...maths.pca import pca
from ...maths.scaling import correlation

CORRELATION, INDIVIDUAL = 0.6, np.array([2, 1])
VARIABLES, KNOWN = 5, np.array([2.6, 1.2, 0.3, 0.2])  # the third eigenvalue is missing


def plate() -> Plate:
    pair = symmetric_eigen([[1, CORRELATION], [CORRELATION, 1]])
    point = INDIVIDUAL @ pair.vectors
    third = VARIABLES - KNOWN.sum()
    spectrum = np.insert(KNOWN, 2, third)
    kept = spectrum > 1
    table = read_decathlon()
    fit, two = pca(table.values), events(table, "Javeline", "Discus")
    tips = fit.var_coord[two, :2]
    seen = tips[0] @ tips[1] / np.linalg.norm(tips, axis=1).prod()
    real = correlation(table.values[:, two])[0, 1]
    quality = fit.var_cos2[two, :2].sum(axis=1)
    return Plate(
        values={
            "r": CORRELATION,
            "individual": INDIVIDUAL,
            "pair": pair.values,
            "pair_share": pair.values[0] / 2,
            "point": point,
            "squares": [point[0] ** 2, INDIVIDUAL @ INDIVIDUAL],
            "cos2": point[0] ** 2 / (INDIVIDUAL @ INDIVIDUAL),
            "p": VARIABLES,
            "known": KNOWN,
            "third": third,
            "kept": kept.sum(),
            "kept_share": spectrum[kept].sum() / VARIABLES,
            "lost": spectrum[~kept].sum(),
            "typical": np.sqrt(spectrum[~kept].sum() / VARIABLES),
            "javelin": tips[0],
            "discus": tips[1],
            "quality": quality,
            "real": real,
            "misleading": seen > 0.99 and real < 0.25 and quality[0] < 0.25,
        }
    )
