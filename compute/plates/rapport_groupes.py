"""How a report's text columns divide the individuals."""

import numpy as np

from planches.plate import Plate, Table

from ..analysis_trust import correlation_ratios
from ._study import MOST_LISTED, Study, example
from ._study_maps import cloud

_MOST_MAPS = 4
_MOST_DOTS = 500  # over all the maps, whose weight they make


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    names = list(study.groups)[:MOST_LISTED]
    if not names:
        return Plate(values={"any": False})
    scores = study.first["ind_coord"][:, : study.axes]
    codes = (np.unique(study.groups[name], return_inverse=True)[1] for name in names)
    ratios = np.array([correlation_ratios(scores, code) for code in codes])
    columns = {f"Axe {k + 1}": ratios[:, k] for k in range(study.axes)}
    column, axis = np.unravel_index(ratios.argmax(), ratios.shape)
    # The first text column already colours the main map.
    others = names[1 : 1 + min(_MOST_MAPS, max(1, _MOST_DOTS // len(study.drawn)))]
    controls, axes, titles = study.plane()
    return Plate(
        controls=controls if others else [],
        panels=[cloud(study, axes, titles, name) for name in others],
        values={
            "any": True,
            "several": bool(others),
            "table": Table({"Colonne": names, **columns}, dict.fromkeys(columns, ".1%")),
            "column": names[column],
            "axis": axis + 1,
            "ratio": ratios.max(),
        },
        data={"columns": names, "correlation_ratios": ratios},
    )
