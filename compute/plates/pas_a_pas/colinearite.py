"""As two predictors grow alike, a regression's coefficients scatter over repeated draws."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, fixed, tabulate, text

from ...charts.plane import crosshair, ellipse, plane
from ...charts.sliders import scrub
from ...datasets.nine_pupils import Grades, nine_pupils
from ...maths.arrays import Matrix
from ...maths.inverse import gauss_jordan, vif, vif_by_regressions
from ...maths.moments import with_correlation
from ...maths.scaling import correlation

TRUTH = np.array([2.0, 2.0])
DRAWS, NOISE = 150, 1.0
CORRELATIONS = np.concatenate([np.arange(0, 90, 5), np.arange(90, 99)]) / 100


def predictors(grades: Grades, z: Value) -> Panel:
    panel = plane(
        "Les neuf élèves",
        "Les notes centrées réduites de maths et de physique : quand leur corrélation monte, les "
        "élèves se rangent sur la diagonale.",
        2.3,
        "maths, z₁",
        "physique, z₂",
        table={"Élève": grades.pupils, "Maths": z[:, 0], "Physique": z[:, 1]},
    )
    panel.segments(-2.3, -2.3, 2.3, 2.3, "grey", dash=(4, 3))
    panel.points(z[:, 0], z[:, 1], "individual", radius=4)
    panel.labels(z[:, 0], z[:, 1], grades.pupils, "individual")
    return panel


def scatter(estimates: Value, r: Slider, count: int) -> Panel:
    ticks = [-2, 0, 2, 4, 6]
    panel = Panel(
        "Les coefficients estimés",
        "Un point par tirage, autour des vrais coefficients. Le nuage s’allonge le long de la "
        "droite où la somme des deux coefficients est constante.",
        Axis(-3.9, 7.9, "β₁ estimé, maths", ticks=ticks),
        Axis(-3.9, 7.9, "β₂ estimé, physique", ticks=ticks),
        equal=True,
        table={"β₁": estimates[0], "β₂": estimates[1]},
    )
    panel.rects([-3.9, 0], -3.9, [0, 7.9], [7.9, 0], "low", opacity=0.07)
    crosshair(panel)
    panel.segments(TRUTH[0], TRUTH[1], 4.4, 4.4, "pick")
    panel.text(4.4, 4.4, "vraies valeurs", "pick", dx=14, dy=-9, bold=True, halo=True)
    panel.text(-2, -1.2, "signe faux", "low")
    # The axes of R are the two diagonals, with eigenvalues 1 + r and 1 − r.
    stretch = NOISE / np.sqrt(2 * count * (1 + r * np.array([1, -1])))
    x, y = ellipse(np.array([[1, 1], [1, -1]]) * stretch, 2)
    wrong = np.any(estimates < 0, axis=0)
    colour, shape = np.where(wrong, "low", "variable"), np.where(wrong, "cross", "circle")
    radius = np.where(wrong, 3.5, 2)
    panel.points(estimates[0], estimates[1], colour, opacity=0.65, shape=shape, radius=radius)
    panel.line(TRUTH[0] + x, TRUTH[1] + y, "ink", width=1)
    panel.points(TRUTH[0], TRUTH[1], "pick", radius=5.5, shape="diamond")
    return panel


def inflation(r: Slider, factors: Matrix, height: int) -> Panel:
    panel = Panel(
        "La diagonale de R⁻¹",
        "Le facteur d’inflation de la variance selon la corrélation : presque plat d’abord, il "
        "s’envole quand elle approche de 1.",
        Axis(0, 1, "corrélation r"),
        Axis(0, 27, "VIF", ticks=[1, 5, 10, 15, 20, 25]),
        height=height,
        table={"r": r.values, "VIF": factors},
    )
    current = r.pick(factors)
    panel.line(r.values, factors, "variable", width=2.2)
    panel.points(r, current, "pick", radius=5)
    side = np.where(r < 0.2, 12, -19)
    panel.text(r, current, text("{:.1f}", current), "pick", dx=side, dy=-12, bold=True, halo=True)
    scrub(panel, r)
    return panel


def plate() -> Plate:
    grades = nine_pupils()
    n = len(grades.pupils)
    noise = (NOISE * np.random.default_rng(2).normal(size=(n, DRAWS))).round(2)
    r = Slider("r", "Corrélation maths-physique", CORRELATIONS, start=0.95, format=".2f")
    tables = np.array(
        [with_correlation(grades.z[:, 0], grades.z[:, 1], value) for value in CORRELATIONS]
    )
    inverses = np.array([gauss_jordan(correlation(z)).inverse for z in tables])
    factors = np.array([vif(inverse)[0] for inverse in inverses])

    z = r.pick(tables)
    responses = (z @ TRUTH)[:, None] + noise
    estimates = r.pick(inverses) @ (z.T @ responses) / n
    by_least_squares = tabulate(lambda x, y: np.linalg.lstsq(x, y)[0], z, responses)
    observed, of_sum, wrong = tabulate(
        lambda b: (b[0].std(), b.sum(axis=0).std(), (b < 0).any(axis=0).sum()), estimates
    )
    middle = scatter(estimates, r, n)
    return Plate(
        controls=[r],
        panels=[predictors(grades, z), middle, inflation(r, factors, middle.height)],
        values={
            "draws": DRAWS,
            "truth": TRUTH[0],
            "noise": NOISE,
            "vif": r.pick(factors),
            "observed": observed,
            "predicted": NOISE * np.sqrt(r.pick(factors) / n),
            "of_sum": of_sum,
            "wrong": wrong,
            "gap": Check(estimates, by_least_squares),
            "vif_gap": Check(r.pick(factors), tabulate(lambda x: vif_by_regressions(x)[0], z)),
            "centred": np.abs(estimates.mean(axis=1) - TRUTH).max() < 3 * observed / DRAWS**0.5,
            "sum_is_steady": of_sum < 1.2 * NOISE * np.sqrt(2 / n),
        },
        data={"z": z.now, "responses": fixed(responses), "coefficients": fixed(estimates)},
    )
