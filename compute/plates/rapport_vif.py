"""A report's variance inflation factors."""

import numpy as np

from planches.plate import Axis, Plate, Table

from ._named_bars import named_bars
from ._study import MOST_BARS, MOST_LISTED, Study, example, largest, listed

_HIGH = 10  # the usual bound: the others explain 90 % of the variable


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    vif = study.analysis.vif
    if vif is None:
        return Plate()
    order = largest(vif, MOST_LISTED)
    shown, top = order[:MOST_BARS], vif.max()
    panel = named_bars(
        "Les VIF",
        "Une barre par variable : son facteur d’inflation de la variance, du plus grand au plus "
        "petit. Des tirets marquent le seuil de 10.",
        study.columns[shown],
        vif[shown],
        Axis(1, 1.2 * top, "VIF", log=True) if top > 100 else Axis(0, 1.1 * max(top, _HIGH), "VIF"),
        np.where(vif[shown] > _HIGH, "variable", "grey"),
        format=".3g" if top < 1e6 else None,
        headings=("Variable", "VIF"),
    )
    panel.vline(_HIGH, "ink", dash=(3, 3))
    columns = {"Variable": study.columns[order], "VIF": vif[order], "R²": 1 - 1 / vif[order]}
    return Plate(
        panels=[panel],
        values={
            "variable": study.columns[order[0]],
            "largest": top,
            "explained": 1 - 1 / top,
            "bound": _HIGH,
            "high": listed(study.columns[largest(vif, int(np.count_nonzero(vif > _HIGH)))]),
            "table": Table(columns, {"VIF": ".2f", "R²": ".1%"}),
        },
        data={"columns": study.columns[order], "vif": vif[order]},
    )
