"""A report's ridge path, with the penalty chosen by cross-validation."""

import numpy as np

from planches.locale import number, say
from planches.plate import Check, Plate, Slider, Table

from ...charts.formats import cleaned, shares
from ...charts.names import NAME_WIDTH, distinct, shortened
from ...charts.ridge import coefficient_paths, error_curves
from ...maths.regression import RidgePath, ridge_by_solve
from ...maths.significance.verdicts import baseline_error, predicts
from ..example import example
from ..names import printable, printables
from ..ranking import MOST_LISTED, largest
from ..sentences import counted, listed
from ..study import Study

_MOST_PATHS = 6


def _check(path: RidgePath, best: int) -> Check:
    """The coefficients from the SVD, against those from a linear system."""
    k, spread = path.penalties[best], path.response.std()
    solved = ridge_by_solve(path.scaled.values, path.response, k)[0]
    size = max(spread, np.abs(solved).max())
    tolerance = 1e-9 + 1e-12 * path.eigenvalues[0] / k
    return Check(path.coefficients[best] / size, solved / size, tolerance)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    ridge = study.analysis.ridge
    if ridge is None:
        return Plate(values={"exists": False})
    path, best, errors = ridge.path, ridge.validation.best, ridge.validation.errors
    names = printables(ridge.predictors)
    order = largest(np.abs(path.coefficients[best]), MOST_LISTED)
    shown, n = order[:_MOST_PATHS], len(path.response)
    baseline, useful, spread = baseline_error(path), predicts(path, errors), path.response.std()
    # An axis has room for a few digits: a very large or small response is drawn in another unit.
    unit = 1 if 1e-3 < spread < 1e4 else 10 ** np.floor(np.log10(spread))
    leading = names[order[: 3 if len(names) > 3 else 1]]
    gains = 1 - errors / baseline
    k = Slider(
        "k", say("report.ridge.penalty"), path.penalties, start=path.penalties[best], format=".2g"
    )
    labels = distinct(["α", *shortened(names[shown].tolist(), NAME_WIDTH)])[1:]
    real = np.abs(path.coefficients[best, order]) > 1e-13 * spread  # not rounding noise
    columns = {
        say("chart.variable"): names[order],
        say("report.ridge.per_deviation"): path.coefficients[best, order] * real,
        say("report.ridge.per_unit"): path.original_coefficients[best, order] * real,
    }
    return Plate(
        controls=[k],
        panels=[
            coefficient_paths(k, path.coefficients[:, shown] / unit, labels),
            error_curves(k, {say("report.ridge.validation"): errors / unit**2}, best),
        ],
        values={
            "exists": True,
            "response": printable(ridge.response),
            "predictors": len(names),
            "rows": n,
            "rows_left_out": n < len(study.rows),
            "best_k": path.penalties[best],
            "best_error": np.sqrt(errors[best]),
            "baseline_error": np.sqrt(baseline),
            "useful": useful,
            "unpenalised": useful and best == 0 and len(path.eigenvalues) == len(names),
            "leading": counted("report.ridge.leading", len(leading), names=listed(leading))
            if len(names) > 1
            else "",
            "unit": "" if unit == 1 else number(unit, ".1g"),
            "gap": _check(path, best),
            "cut": len(order) < len(names),
            "error": k.pick(np.sqrt(errors)),
            "gain": k.pick(shares(gains)),
            "freedom": k.pick(path.factors.sum(axis=1)),
            "intercept": cleaned(path.intercepts[best], spread),
            "table": Table(
                columns,
                {say("report.ridge.per_deviation"): ".4g", say("report.ridge.per_unit"): ".4g"},
            ),
        },
        data={
            "predictors": names[shown],
            "k": path.penalties,
            "coefficients": path.coefficients[:, shown],
            "cv_error": errors,
        },
    )
