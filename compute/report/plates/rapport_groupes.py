"""How a report's text columns divide the individuals."""

import numpy as np

from planches.locale import say
from planches.plate import Plate, Table

from ...charts.formats import share_format
from ...maths.significance.verdicts import correlation_ratios, separating_groups
from ..example import example
from ..maps import cloud, plane
from ..ranking import MOST_LISTED
from ..sentences import in_words, listed
from ..study import Study

_MOST_MAPS = 4
_MOST_DOTS = 500  # over all the maps, whose weight they make


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    names = list(study.groups)[:MOST_LISTED]
    if not names:
        return Plate(values={"any": False})
    scores = study.first.ind.coord[:, : study.axes]
    codes = [np.unique(study.groups[name], return_inverse=True)[1] for name in names]
    ratios = np.array([correlation_ratios(scores, code) for code in codes])
    columns = {say("report.axis_number", number=k + 1): ratios[:, k] for k in range(study.axes)}
    cells = sorted(np.argwhere(separating_groups(scores, codes)), key=lambda at: -ratios[tuple(at)])
    found = [
        say("report.groups.separation", column=names[i], axis=k + 1, share=in_words(ratios[i, k]))
        for i, k in cells
    ]
    formats = {heading: share_format(column) for heading, column in columns.items()}
    # The first text column already colours the main map.
    others = names[1 : 1 + min(_MOST_MAPS, max(1, _MOST_DOTS // len(study.drawn)))]
    controls, axes, titles = plane(study)
    return Plate(
        controls=controls if others else [],
        panels=[cloud(study, axes, titles, name) for name in others],
        values={
            "any": True,
            "several": bool(others),
            "table": Table({say("report.column"): names, **columns}, formats),
            "verdict": say("report.groups.separations", found=listed(found, 4))
            if found
            else say("report.groups.no_separation"),
            "merged": any(say("report.rare") in study.groups[name] for name in names),
            "cut": len(names) < len(study.groups),
        },
        data={"columns": names, "correlation_ratios": ratios},
    )
