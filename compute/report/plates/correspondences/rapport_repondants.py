"""The map of the individuals of an MCA."""

from planches.locale import say
from planches.plate import Plate

from ....charts.explorer import explorer
from ...maps import colourings, row_clouds
from ...survey import Survey


def plate(study: Survey) -> Plate:
    groups = colourings(study)
    return explorer(
        say("report.map.individuals"),
        say("chart.map.cloud_description"),
        row_clouds(study),
        study.shown.variances,
        study.fit.percent[: study.shown.rank],
        colourings=groups,
        values={
            "coloured": bool(groups),
            "ellipses": any(group.covariances is not None for group in groups),
        },
    )
