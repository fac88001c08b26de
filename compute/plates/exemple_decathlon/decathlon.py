"""Who is in the decathlon's table, and how nearly its points follow from the events."""

import numpy as np

from planches.plate import Plate
from planches.tables import read_table


def plate() -> Plate:
    table = read_table("content/data/decathlon-points.csv")
    centred, at = table.values - table.values.mean(axis=0), table.columns.index("Points")
    events, points = np.delete(centred, at, axis=1), centred[:, at]
    residuals = points - events @ np.linalg.lstsq(events, points)[0]
    explained = 1 - residuals.var() / points.var()
    # An athlete who took part in both meetings has his name once in capitals.
    athletes = len({name.casefold() for name in table.rows})
    return Plate(
        values={
            "performances": len(table.rows),
            "athletes": athletes,
            "twice": len(table.rows) - athletes,
            "explained": explained,
            "points_are_linear": explained > 0.999,
        }
    )
