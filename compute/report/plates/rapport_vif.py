"""A report's variance inflation factors."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Columns, Plate, Table

from ...charts.formats import share, share_format
from ...charts.named_bars import named_bars
from ...maths.inverse import residuals
from ...maths.inverse import vif as inflations
from ...maths.significance.verdicts import HIGH_VIF, redundant_columns
from ..checks import check_inverse
from ..example import example
from ..ranking import MOST_BARS, MOST_LISTED, largest
from ..sentences import listed
from ..study import Study


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    vif = study.analysis.vif
    if vif is None:
        return Plate()
    order = largest(vif, MOST_LISTED)
    shown, top = order[:MOST_BARS], vif.max()
    ranked = largest(vif, len(vif))
    even = np.minimum(vif, inflations(study.even_precision))
    high = redundant_columns(study.analysis.known, even, study.redrawn)
    doubtful = (vif > HIGH_VIF) & ~high
    left = residuals(study.analysis.weighed, [order[0]])
    panel = named_bars(
        say("report.vif.title"),
        say("report.vif.description"),
        study.columns[shown],
        vif[shown],
        Axis(1, 1.2 * top, say("report.vif.name"), log=True)
        if top > 100
        else Axis(0, 1.1 * max(top, HIGH_VIF), say("report.vif.name")),
        np.where(high[shown], "variable", "grey"),
        format=".3g" if top < 1e6 else None,
        headings=(say("chart.variable"), say("report.vif.name")),
    )
    panel.vline(HIGH_VIF, "ink", dash=(3, 3))
    explained = 1 - 1 / vif[order]
    columns: Columns = {
        say("chart.variable"): study.columns[order],
        say("report.vif.name"): vif[order],
        "R²": explained,
    }
    return Plate(
        panels=[panel],
        values={
            "variable": study.columns[order[0]],
            "largest": top,
            "explained": share(1 - 1 / top),
            "gap": check_inverse(study.analysis.reduced, top * np.mean(left**2), 1),
            "bound": HIGH_VIF,
            "over": top > HIGH_VIF,
            "high": listed(study.columns[ranked[high[ranked]]]),
            "doubtful": listed(study.columns[ranked[doubtful[ranked]]]),
            "cut": len(order) < len(vif),
            "table": Table(columns, {say("report.vif.name"): ".2f", "R²": share_format(explained)}),
        },
        data={"columns": study.columns[order], "vif": vif[order]},
    )
