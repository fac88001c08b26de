"""Ridge regression on nearly collinear predictors: five simulated ones, or Longley's six."""

from dataclasses import dataclass

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live, text

from ...charts.names import indexed
from ...charts.ridge import coefficient_paths, error_curves
from ...datasets.longley import read_longley
from ...maths.arrays import Matrix, Vector
from ...maths.regression import RidgePath, least_squares, ridge_by_solve, ridge_path
from ...maths.scaling import correlation

TRUTH = np.array([1.4, 1.0, 0.6, 0.2, -0.3])
TRAINING, TESTING = 40, 400
YEARS = 10  # of Longley's, to learn from; the later ones are to be predicted
PENALTIES = np.geomspace(1e-4, 100, 61)
ERROR_UNITS = [1, 2.5]  # so that the errors of both tables fill one panel


def simulate(rows: int, random: np.random.Generator) -> tuple[Matrix, Vector]:
    """Five noisy copies of one hidden quantity, and a response that uses all five."""
    x = random.normal(size=(rows, 1)) + 0.1 * random.normal(size=(rows, len(TRUTH)))
    return x.round(3), (x @ TRUTH + 2 * random.normal(size=rows)).round(3)


@dataclass(frozen=True)
class Study:
    """One table's regressions. Errors run over the penalties."""

    path: RidgePath
    solved: Matrix
    test: Vector
    training: Vector
    plain: Vector  # the coefficients of least squares
    plain_error: float


def study(x: Matrix, y: Vector, x_test: Matrix, y_test: Vector) -> Study:
    path, plain = ridge_path(x, y, PENALTIES), least_squares(x, y)
    error = float(np.mean((x_test @ plain.coefficients + plain.intercept - y_test) ** 2))
    errors = path.errors(x_test, y_test), path.errors(x, y)
    return Study(path, ridge_by_solve(x, y, PENALTIES), *errors, plain.standardised, error)


def widened(array: Value, size: int, filler: float = np.nan) -> Value:
    """With `size` entries along each axis: the tables do not have as many predictors."""
    return np.pad(array, [(0, size - own) for own in array.shape], constant_values=filler)


def shrinkage(eigenvalues: Value, factors: Value, real: Value) -> Panel:
    axes = np.arange(1, len(eigenvalues) + 1)
    table = {"Axe": axes, "λ": eigenvalues, "Facteur": factors}
    panel = Panel(
        "Ce qu’il reste de chaque axe",
        "Une barre par axe : la pénalité écrase d’abord les axes de faible variance.",
        Axis(0.4, axes[-1] + 0.6, "axe de l’ACP", ticks=axes, labels=[""] * len(axes), grid=False),
        Axis(0, 1.12, "facteur λ / (λ + α)", ticks=[0, 0.5, 1]),
        table={heading: column[: len(TRUTH)] for heading, column in table.items()},
    )
    panel.table_when(real, table)
    # The bars that there are share the width.
    count = np.where(real, len(axes), len(TRUTH))
    numbers, axes = axes, np.where(axes <= count, 0.5 + (axes - 0.5) * len(axes) / count, np.nan)
    panel.text(axes, 0, numbers, "muted", dy=12)
    panel.bars(axes, 1, "faint", width=0.62, opacity=0.6)
    panel.bars(axes, factors, "variable", width=0.62)
    panel.text(axes, factors, text("{:.2f}", factors), dy=-9)
    return panel


def plate() -> Plate:
    random, longley = np.random.default_rng(1), read_longley()
    (x, y), tested = simulate(TRAINING, random), simulate(TESTING, random)
    series = longley.predictors, longley.employment
    simulated, _ = studies = [
        study(x, y, *tested),
        study(*(s[:YEARS] for s in series), *(s[YEARS:] for s in series)),
    ]
    p, truth = len(longley.names), TRUTH * simulated.path.scaled.deviation  # scaled, like the path
    k = Slider("k", "Pénalité α", PENALTIES, start=4e-3, format=".2g")
    source = Choice("donnees", "Données", ["Simulées", "Longley"])
    real = source == 1

    # The page gets each axis's part of the least squares, and damps it itself.
    parts = [s.path.decomposition.right * (s.plain @ s.path.decomposition.right) for s in studies]
    eigenvalues = source.pick([widened(s.path.eigenvalues, p, 0) for s in studies])
    factors = eigenvalues / (eigenvalues + PENALTIES[:, None])
    damped = factors @ source.pick([widened(part, p, 0).T for part in parts])
    coefficients = np.where(real | (np.arange(p) < len(TRUTH)), damped, np.nan)
    solved = source.pick([np.pad(s.solved, ((0, 0), (0, p - s.solved.shape[1]))) for s in studies])
    test = source.pick([s.test.round(7) for s in studies])
    training = source.pick([s.training.round(4) for s in studies])
    best, plain_error = test.argmin(), source.pick([s.plain_error for s in studies])

    names = source.pick([[*indexed("x", len(TRUTH)), ""], longley.names])
    paths = coefficient_paths(k, coefficients, names, np.where(real, np.nan, widened(truth, p)))
    paths.table_when(real, {"α": PENALTIES} | dict(zip(longley.names, coefficients.T, strict=True)))
    errors = {"test": test, "apprentissage": training}

    def listed(entries: Value, spec: str) -> Value:
        """One number for each predictor that the table has."""
        slots = [f"{{:{spec}}}"] * p
        few = text("\u202f; ".join(slots[: len(TRUTH)]), *entries[: len(TRUTH)])
        return np.where(real, text("\u202f; ".join(slots), *entries), few)

    return Plate(
        controls=[k, source],
        panels=[
            paths,
            error_curves(k, errors, best, source.pick(ERROR_UNITS)),
            shrinkage(eigenvalues, k.pick(factors), real),
        ],
        values={
            "training_rows": TRAINING,
            "test_rows": TESTING,
            "lowest_correlation": correlation(x).min(),
            "smallest": simulated.path.eigenvalues[-1],
            "learnt_years": f"de {longley.years[0]} à {longley.years[YEARS - 1]}",
            "tested_years": f"de {longley.years[YEARS]} à {longley.years[-1]}",
            "eigenvalues": listed(eigenvalues, ".2g"),
            "factors": listed(k.pick(factors), ".2f"),
            "beta": listed(k.pick(coefficients), ".2f"),
            "gap": Check(k.pick(solved), k.pick(damped)),
            "test_error": k.pick(test),
            "best_k": live(PENALTIES)[best],
            "best_error": test.min(),
            "best_beta": simulated.solved[simulated.test.argmin()],
            "plain_error": plain_error,
            "best_is_interior": (best > 0) & (best < len(PENALTIES) - 1),
            "ridge_wins": test.min() < plain_error,
            "falls_then_rises": all(
                np.array_equal(np.diff(s.test) > 0, PENALTIES[:-1] >= PENALTIES[s.test.argmin()])
                for s in studies
            ),
            "training_error_rises": all(np.all(np.diff(s.training) > 0) for s in studies),
            "plain_is_wild": np.abs(simulated.plain).max() > 3 * np.abs(truth).max(),
        },
        data={
            "x_train": x,
            "y_train": y,
            "k": PENALTIES,
            "coefficients": damped[:, : len(TRUTH)],
            "test_error": simulated.test,
        },
    )
