"""A report's ridge path, with the penalty chosen by cross-validation."""

import numpy as np

from planches.plate import Plate, Slider, Table

from ._names import NAME_WIDTH, distinct, shortened
from ._ridge import coefficient_paths, error_curves
from ._study import MOST_LISTED, Study, example, largest, listed, printable, printables

_MOST_PATHS = 6


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    ridge = study.analysis.ridge
    if ridge is None:
        return Plate(values={"exists": False})
    path, best, errors = ridge.path, ridge.validation.best, ridge.validation.errors
    names = printables(ridge.predictors)
    order = largest(np.abs(path.coefficients[best]), MOST_LISTED)
    shown, n = order[:_MOST_PATHS], len(path.response)
    # What leaving out a row costs the model that only knows the mean.
    baseline = np.mean(path.response**2) * (n / (n - 1)) ** 2
    gains = 1 - errors / baseline
    k = Slider("k", "Pénalité k", path.penalties, start=path.penalties[best], format=".2g")
    labels = distinct(["k", *shortened(names[shown].tolist(), NAME_WIDTH)])[1:]
    columns = {
        "Variable": names[order],
        "Par écart type": path.coefficients[best, order],
        "Par unité": path.original_coefficients[best, order],
    }
    return Plate(
        controls=[k],
        panels=[
            coefficient_paths(k, path.coefficients[:, shown], labels),
            error_curves(k, {"validation croisée": errors}, best),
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
            "best_gain": gains[best],
            "useful": gains[best] > 0.05,
            "unpenalised": best == 0,
            "leading": listed(names[order[:3]]),
            "cut": len(order) < len(names),
            "error": k.pick(np.sqrt(errors)),
            "gain": k.pick(gains),
            "freedom": k.pick(path.factors.sum(axis=1)),
            "intercept": path.intercepts[best],
            "table": Table(columns, {"Par écart type": ".4g", "Par unité": ".4g"}),
        },
        data={
            "predictors": names[shown],
            "k": path.penalties,
            "coefficients": path.coefficients[:, shown],
            "cv_error": errors,
        },
    )
