"""Forecasts of Longley's employment, with the small axes cut off or damped at one threshold."""

import numpy as np

from planches.plate import Axis, Check, Entries, Panel, Plate, Slider, Value, live

from ...charts.legend import TOP, Entry, legend
from ...datasets.longley import Longley, read_longley
from ...maths.arrays import Matrix, Vector
from ...maths.regression import (
    OnComponents,
    least_squares,
    on_components,
    ridge_by_solve,
    ridge_path,
    shrink_factors,
)

KNOWN, OPENING = np.arange(9, 15), 10  # how many years the fit sees
THRESHOLDS = np.geomspace(1e-6, 10, 36)
CUT, RIDGE = Entry("composantes", "variable", 2, shape="square"), Entry("ridge", "pick", 2)
METHODS = (CUT, RIDGE)
TOLD = THRESHOLDS[27]  # the threshold of which the prose speaks


def filters(alpha: Slider, eigenvalues: Value, factors: Value) -> Panel:
    low, high = THRESHOLDS[0] / 3, THRESHOLDS[-1] * 3
    panel = Panel(
        "Ce qu’on garde de chaque axe",
        "Selon sa valeur propre, un axe est gardé ou rejeté par une marche d’escalier, ou bien "
        "amorti par la courbe en S de la régression ridge.",
        Axis(low, high, "valeur propre λ", log=True, ticks=[1e-6, 1e-4, 1e-2, 1], grid=False),
        Axis(-0.08, 1.2, "facteur", ticks=[0, 0.5, 1], grid=False),
        top=TOP,
        table={"λ": eigenvalues, "Composantes": factors[0], "Ridge": factors[1]},
    )
    grid = np.geomspace(low, high, 80)
    panel.segments(eigenvalues, 0, eigenvalues, 1.06, "grey", width=0.8)
    panel.text(eigenvalues, 1.13, np.arange(1, len(eigenvalues) + 1), "muted")
    panel.line(live([low, alpha, alpha, high]), [0, 0, 1, 1], CUT.colour, width=2)
    panel.line(grid, grid / (grid + alpha), RIDGE.colour, width=2)
    panel.points(eigenvalues, factors[0], CUT.colour, radius=5, shape="square")
    panel.points(eigenvalues, factors[1], RIDGE.colour, radius=3.6)
    panel.pick({alpha: np.arange(len(THRESHOLDS))}, THRESHOLDS, 0, THRESHOLDS, 1)
    return panel


def weights(names: list[str], betas: Value) -> Panel:
    rows, reach = np.arange(len(names)), 9
    panel = Panel(
        "Les coefficients",
        "Sans seuil, de grands coefficients de signes contraires se compensent. Ils fondent quand "
        "le seuil monte.",
        Axis(-reach, reach, "millions d’emplois par écart type", ticks=[-8, -4, 0, 4, 8]),
        Axis(len(names) - 0.4, -0.6, ticks=rows, labels=names, grid=False),
        table={"Variable": names, "Composantes": betas[0], "Ridge": betas[1]},
    )
    panel.vline(0)
    for beta, method, side in zip(betas, METHODS, (-1, 1), strict=True):
        panel.rects(0, rows + 0.03 * side, beta, rows + 0.34 * side, method.colour)
    return panel


def forecasts(data: Longley, known: Value, fitted: Value) -> Panel:
    years, ticks = np.array(data.years, dtype=float), [1950, 1955, 1960]
    low, high = 58, 80
    panel = Panel(
        "L’emploi, ajusté puis prévu",
        "Les deux méthodes suivent l’emploi sur les années connues. Au-delà, leurs prévisions "
        "dépendent beaucoup du seuil.",
        Axis(1946.3, 1962.7, ticks=ticks, labels=list(map(str, ticks)), grid=False),
        Axis(low, high, "millions d’emplois", grid=False),
        top=TOP,
        table={
            "Année": data.years,
            "Emploi": data.employment,
            "Composantes": fitted[0],
            "Ridge": fitted[1],
        },
    )
    panel.rects(years[0] + known - 0.5, low, panel.x.high, high, "grey", opacity=0.18)
    panel.text(panel.x.high, low, "cachées", "muted", align="right", dx=-3, dy=-10)
    panel.line(years, fitted[0], CUT.colour, width=3.4)
    panel.line(years, fitted[1], RIDGE.colour, width=1.8)
    panel.points(years, data.employment, "individual", radius=3.2)
    legend(panel, [Entry(m.name, m.colour, m.width) for m in METHODS])
    return panel


def root_mean_square(errors: Matrix) -> Vector:
    return np.asarray(np.sqrt(np.mean(errors**2, axis=1)))


def gaps(data: Longley, fits: list[OnComponents]) -> tuple[Check, Check]:
    """Ridge against its linear system, and the first components against a regression on them."""
    ridge, cut = [], []
    for count, fit in zip(KNOWN, fits, strict=True):
        x, y, variances = data.predictors[:count], data.employment[:count], fit.analysis.variances
        by_axes = fit.coefficients(shrink_factors(variances, THRESHOLDS))
        ridge.append((by_axes, ridge_by_solve(x, y, THRESHOLDS)))
        for k, kept in enumerate(np.tri(len(variances)), 1):
            direct = least_squares(fit.analysis.scores[:, :k], y).residuals
            cut.append((np.linalg.norm(y - fit.predict(x, kept)), np.linalg.norm(direct)))
    return Check(*np.swapaxes(ridge, 0, 1)), Check(*np.transpose(cut))


def left_out(data: Longley) -> Vector:
    """The error on each year from all the others: by least squares, then by each ridge."""
    x, y, penalties = data.predictors, data.employment, np.r_[0, THRESHOLDS]
    errors = [
        ridge_path(np.delete(x, i, 0), np.delete(y, i), penalties).errors(x[[i]], y[[i]])
        for i in range(len(y))
    ]
    return np.asarray(np.sqrt(np.mean(errors, axis=0)))


def lesson(data: Longley) -> dict[str, Entries]:
    """What the prose says of the opening years."""
    x, y = data.predictors, data.employment
    fit, alpha = on_components(x[:OPENING], y[:OPENING]), TOLD
    variances = fit.analysis.variances
    factors = [np.ones_like(variances), variances > alpha, shrink_factors(variances, alpha)[0]]
    errors = fit.predict(x, factors) - y
    seen, hidden = root_mean_square(errors[:, :OPENING]), root_mean_square(errors[:, OPENING:])
    far = np.abs(fit.analysis.project(x[OPENING:])).max(axis=0) / np.sqrt(variances)
    between, most = left_out(data), KNOWN[-1]
    late = root_mean_square(on_components(x[:most], y[:most]).predict(x[most:], [[1]]) - y[most:])
    return {
        "last_known": data.years[OPENING - 1],
        "r2": least_squares(x[:OPENING], y[:OPENING]).r2,
        "extremes": variances[[0, -1]],
        "told": alpha,
        "keeps_two": np.sum(variances > alpha) == 2,
        "hidden_errors": hidden,
        "trade": (seen[1:] > seen[0]).all() and (hidden[1:] < hidden[0] / 4).all(),
        "far": far[-1],
        "far_is_last": far.argmax() == len(far) - 1,
        "latest": data.years[most - 1],
        "late_error": late[0],
        "recovers": late[0] < hidden.min(),
        "between": [between[0], between[1:].min()],
        "little_gain": 0.9 * between[0] < between[1:].min() < between[0],
    }


def plate() -> Plate:
    data = read_longley()
    x, y = data.predictors, data.employment
    fits = [on_components(x[:count], y[:count]) for count in KNOWN]
    alpha = Slider("seuil", "Seuil α", THRESHOLDS, THRESHOLDS[0], format=".2g", play=0.25)
    last = [data.years[count - 1] for count in KNOWN]
    known = Slider("fin", "Dernière année connue", KNOWN, OPENING, names=last)

    eigenvalues = known.pick([fit.analysis.variances for fit in fits])
    factors = live([np.where(eigenvalues > alpha, 1.0, 0.0), eigenvalues / (eigenvalues + alpha)])
    slopes = factors * known.pick([fit.slopes for fit in fits])
    betas = slopes @ known.pick([fit.analysis.axes.T for fit in fits])
    fitted = slopes @ known.pick([fit.analysis.project(x).T for fit in fits])
    fitted = fitted + known.pick([fit.response_mean for fit in fits])
    hidden = np.arange(len(y)) >= known
    squares = (fitted - y) ** 2
    ridge_gap, cut_gap = gaps(data, fits)
    return Plate(
        controls=[alpha, known],
        panels=[
            forecasts(data, known, fitted),
            filters(alpha, eigenvalues, factors),
            weights(data.names, betas),
        ],
        values={
            "kept": (eigenvalues > alpha).sum(),
            "seen": np.sqrt(np.where(hidden, 0, squares).sum(axis=1) / known),
            "hidden": np.sqrt(np.where(hidden, squares, 0).sum(axis=1) / (len(y) - known)),
            "gap": ridge_gap,
            "cut_gap": cut_gap,
            **lesson(data),
        },
        data={"x": x, "y": y, "known": OPENING, "alpha": TOLD},
    )
