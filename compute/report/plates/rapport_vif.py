"""A report's variance inflation factors."""

import numpy as np

from planches.plate import Axis, Plate, Table

from ...charts.formats import share, share_format
from ...charts.named_bars import named_bars
from ...maths.inverse import residuals
from ...maths.significance.verdicts import HIGH_VIF, redundant_columns
from ..study import MOST_BARS, MOST_LISTED, Study, example, largest, listed


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    vif = study.analysis.vif
    if vif is None:
        return Plate()
    order = largest(vif, MOST_LISTED)
    shown, top = order[:MOST_BARS], vif.max()
    ranked = largest(vif, len(vif))
    high = redundant_columns(study.analysis.known, vif, study.redrawn)
    doubtful = (vif > HIGH_VIF) & ~high
    left = residuals(study.analysis.pca.scaled.values, [order[0]])
    panel = named_bars(
        "Les VIF",
        "Une barre par variable : son facteur d’inflation de la variance, du plus grand au plus "
        "petit. Des tirets marquent le seuil de 10.",
        study.columns[shown],
        vif[shown],
        Axis(1, 1.2 * top, "VIF", log=True)
        if top > 100
        else Axis(0, 1.1 * max(top, HIGH_VIF), "VIF"),
        np.where(high[shown], "variable", "grey"),
        format=".3g" if top < 1e6 else None,
        headings=("Variable", "VIF"),
    )
    panel.vline(HIGH_VIF, "ink", dash=(3, 3))
    columns = {"Variable": study.columns[order], "VIF": vif[order], "R²": 1 - 1 / vif[order]}
    return Plate(
        panels=[panel],
        values={
            "variable": study.columns[order[0]],
            "largest": top,
            "explained": share(1 - 1 / top),
            "gap": study.check(top * np.mean(left**2), 1),
            "bound": HIGH_VIF,
            "over": top > HIGH_VIF,
            "high": listed(study.columns[ranked[high[ranked]]]),
            "doubtful": listed(study.columns[ranked[doubtful[ranked]]]),
            "cut": len(order) < len(vif),
            "table": Table(columns, {"VIF": ".2f", "R²": share_format(columns["R²"])}),
        },
        data={"columns": study.columns[order], "vif": vif[order]},
    )
