"""The numbers in the exercises on weights, metrics and distances."""

import numpy as np

from planches.plate import Plate

from ...maths.clouds import Table
from ...maths.decomposition import decompose
from ...maths.distances import classical_scaling, scalar_products
from ...maths.scaling import centre

POINTS, COUNTS, METRIC = np.array([[4, 1], [0, 3], [0, -1]]), [2, 1, 1], [1, 4]
STAR = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])
ROAD = np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0]]) * 3


def plate() -> Plate:
    centred = centre(POINTS, weights=COUNTS)
    plain = decompose(Table.of(centred.values, COUNTS))
    stretched = decompose(Table.of(centred.values, COUNTS, METRIC))
    road, star = classical_scaling(ROAD, 1), classical_scaling(STAR)
    products = scalar_products(ROAD)
    return Plate(
        values={
            "a": POINTS[0],
            "b": POINTS[1],
            "c": POINTS[2],
            "counts": COUNTS,
            "metric": METRIC,
            "centre": centred.mean,
            "plain": plain.variances,
            "stretched": stretched.variances,
            "axis": stretched.axes[:, 0],
            "scores": stretched.scores[:, 0],
            "swaps": np.allclose([plain.axes[1, 0], stretched.axes[0, 0]], 0),
            "road": ROAD[np.triu_indices(3, 1)],
            "row_means": (ROAD**2).mean(axis=1),
            "mean": (ROAD**2).mean(),
            "first_row": products[0],
            "places": road.points[:, 0],
            "on_a_line": np.allclose(road.points @ road.points.T, products),
            "star": star.eigenvalues,
            "hub": scalar_products(STAR)[0, 0],
            "impossible": scalar_products(STAR)[0, 0] < 0,
        }
    )
