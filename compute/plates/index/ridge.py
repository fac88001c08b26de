"""Ridge regression on five nearly collinear predictors."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, text

from ...charts.names import indexed
from ...charts.ridge import coefficient_paths, error_curves
from ...maths.arrays import Matrix, Vector
from ...maths.regression import least_squares, ridge_by_solve, ridge_path
from ...maths.scaling import correlation

TRUTH = np.array([1.4, 1.0, 0.6, 0.2, -0.3])
TRAINING, TESTING = 40, 400


def simulate(rows: int, random: np.random.Generator) -> tuple[Matrix, Vector]:
    """Five noisy copies of one hidden quantity, and a response that uses all five."""
    x = random.normal(size=(rows, 1)) + 0.1 * random.normal(size=(rows, len(TRUTH)))
    return x.round(3), (x @ TRUTH + 2 * random.normal(size=rows)).round(3)


def shrinkage(eigenvalues: Vector, factors: Value) -> Panel:
    axes = np.arange(1, len(eigenvalues) + 1)
    panel = Panel(
        "Ce qu’il reste de chaque axe",
        "Cinq barres, une par axe : la pénalité écrase d’abord les axes de faible variance.",
        Axis(0.4, axes[-1] + 0.6, "axe de l’ACP", ticks=axes, grid=False),
        Axis(0, 1.12, "facteur λ / (λ + α)", ticks=[0, 0.5, 1]),
        table={"Axe": axes, "λ": eigenvalues, "Facteur": factors},
    )
    panel.bars(axes, 1, "faint", width=0.62, opacity=0.6)
    panel.bars(axes, factors, "variable", width=0.62)
    panel.text(axes, factors, text("{:.2f}", factors), dy=-9)
    return panel


def plate() -> Plate:
    random = np.random.default_rng(1)
    (x, y), (x_test, y_test) = simulate(TRAINING, random), simulate(TESTING, random)
    penalties = np.geomspace(1e-4, 100, 61)
    path = ridge_path(x, y, penalties)
    test, training = path.errors(x_test, y_test), path.errors(x, y)
    best = int(test.argmin())
    truth = TRUTH * path.scaled.deviation  # on standardised predictors, like the path
    plain = least_squares(x, y)
    plain_error = np.mean((x_test @ plain.coefficients + plain.intercept - y_test) ** 2)

    k = Slider("k", "Pénalité α", penalties, start=4e-3, format=".2g")
    solved = k.pick(ridge_by_solve(x, y, penalties))
    factors = k.pick(path.factors)
    return Plate(
        controls=[k],
        panels=[
            coefficient_paths(k, path.coefficients, indexed("β", len(TRUTH)), truth),
            error_curves(k, {"test": test, "apprentissage": training}, best),
            shrinkage(path.eigenvalues, factors),
        ],
        values={
            "training_rows": TRAINING,
            "test_rows": TESTING,
            "lowest_correlation": correlation(x).min(),
            "eigenvalues": path.eigenvalues,
            "factors": factors,
            "beta": solved,
            "gap": Check(solved, k.pick(path.coefficients)),
            "test_error": k.pick(test),
            "best_k": penalties[best],
            "best_error": test[best],
            "best_beta": path.coefficients[best],
            "plain_error": plain_error,
            "plain_beta": plain.standardised,
            "truth": truth,
            "best_is_interior": 0 < best < len(penalties) - 1,
            "ridge_wins": test[best] < plain_error,
            "training_error_rises": np.all(np.diff(training) > 0),
            "plain_is_wild": np.abs(plain.standardised).max() > 3 * np.abs(truth).max(),
        },
        data={
            "x_train": x,
            "y_train": y,
            "k": penalties,
            "coefficients": path.coefficients,
            "test_error": test,
        },
    )
