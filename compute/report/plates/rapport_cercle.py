"""A report's map of variables: the correlation circle, unless they keep their units."""

import numpy as np

from planches.locale import say
from planches.plate import Check, Plate

from ...charts.explorer import Cloud, explorer
from ..checks import check
from ..example import example
from ..maps import extra_columns
from ..names import legible
from ..study import Study


def _check(study: Study) -> Check:
    """The arrows, u√λ, against each column's covariances with the rows' reduced coordinates."""
    fit = study.shown
    z, weights = study.fit.scaled.values, fit.cloud.weights[:, None]
    reduced = fit.scores / np.sqrt((weights * fit.scores**2).sum(axis=0))
    size = np.abs(fit.var_coord).max() if not study.fit.is_scaled else 1
    return check(study, fit.var_coord / size, z.T @ (weights * reduced) / size)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    fit, scaled = study.shown, study.fit.is_scaled
    names = list(map(legible, study.analysis.columns))
    numbers = fit.var_coord, fit.var_cos2, fit.var_contrib
    clouds = [Cloud(say("report.map.active_columns"), names, *numbers, "variable", arrows=True)]
    return explorer(
        say("chart.map.circle_title" if scaled else "report.map.unscaled_title"),
        say("chart.map.circle_description" if scaled else "report.map.unscaled_description"),
        clouds + extra_columns(study),
        fit.variances,
        fit.percent[: fit.rank],
        circle=scaled,
        picks=("variable", say("chart.variable")),
        values={"gap": _check(study), "scaled": scaled},
    )
