"""Two predictors that close like scissors: the projection holds still, its coordinates do not."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, fixed, live

from ...charts.plane import name_tips
from ...charts.sheet import sheet
from ...maths.arrays import Matrix, orthonormalise
from ...maths.scaling import centre

ROWS, DRAWS, NOISE = 25, 100, 1.0
TRUTH = np.array([1.0, 1.0])
CORRELATIONS = np.array([0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99])
LOW, HIGH = -4, 6  # of the coefficients shown


def columns(r: Value) -> Value:
    """Two unit vectors of cosine r, as columns, on either side of the first axis."""
    along, across = np.sqrt((1 + r) / 2), np.sqrt((1 - r) / 2)
    return live([[along, along], [-across, across]])


def simulate() -> tuple[Matrix, Matrix]:
    """Two uncorrelated standardised columns, and a row of noise for each draw."""
    random = np.random.default_rng(4)
    basis, _ = orthonormalise(centre(random.normal(size=(ROWS, 2))).values.T, 0)
    return np.sqrt(ROWS) * basis.T, (NOISE * random.normal(size=(DRAWS, ROWS))).round(1)


def predictions(z: Value, fitted: Value, draw: Slider, beta: Value) -> Panel:
    panel = sheet(
        "Les prédictions",
        "Dans le plan des deux variables, les projections de y forment un petit nuage rond, qui "
        "garde sa taille quand les deux flèches se rapprochent.",
        (-1, 3),
        (-1.95, 1.95),
        {"Abscisse": fitted[:, 0], "Ordonnée": fitted[:, 1]},
        6,
    )
    reach = np.array([-9, 9])
    panel.line(z[0][:, None] * reach, z[1][:, None] * reach, "variable", width=0.7, opacity=0.6)
    panel.points(fitted[:, 0], fitted[:, 1], "muted", radius=1.8, opacity=0.6)
    tip = draw.pick(fitted)
    corners = live([[0, 0], beta[0] * z[:, 0], tip, beta[1] * z[:, 1], [0, 0]])
    panel.polygon(corners[:, 0], corners[:, 1], "pick", opacity=0.12)
    panel.line(corners[:, 0], corners[:, 1], "pick", width=1.3)
    panel.arrows(0, 0, z[0], z[1], "variable", width=2.4)
    panel.points(tip[0], tip[1], "pick", radius=5)
    tips, toward = np.column_stack([z, tip]), np.radians([-110, 110, 0])
    name_tips(panel, tips, ["z₁", "z₂", "ŷ"], ["variable", "variable", "pick"], toward)
    return panel


def estimates(every: Value, beta: Value) -> Panel:
    panel = Panel(
        "Les coefficients",
        "Les coefficients estimés s’étirent le long d’une diagonale descendante quand la "
        "corrélation approche de 1.",
        Axis(LOW, HIGH, "β₁", grid=False),
        Axis(LOW, HIGH, "β₂", grid=False),
        equal=True,
        table={"β₁": every[:, 0], "β₂": every[:, 1]},
    )
    panel.rects([LOW, 0], LOW, [0, HIGH], [HIGH, 0], "low", opacity=0.07)
    panel.text(LOW, LOW, "un signe est faux", "low", align="left", dx=6, dy=-12)
    panel.hline(0, "grey")
    panel.vline(0, "grey")
    panel.points(every[:, 0], every[:, 1], "muted", radius=1.8, opacity=0.6)
    panel.segments(TRUTH[0], TRUTH[1], 2.4, 2.4, width=0.7)
    panel.text(2.4, 2.4, "vraies valeurs", align="left", dx=3, dy=-6)
    panel.points(TRUTH[0], TRUTH[1], radius=4, shape="cross")
    panel.points(beta[0], beta[1], "pick", radius=5)
    return panel


def plate() -> Plate:
    basis, noise = simulate()
    r = Slider("r", "Corrélation r", CORRELATIONS, 0.4, format=".2f")
    draw = Slider("tirage", "Tirage du bruit", np.arange(1, DRAWS + 1), play=0.35)
    z = columns(r)
    fitted = z @ TRUTH + noise @ basis / ROWS  # ŷ/√n, in the orthonormal basis of the plane
    every = fitted @ z @ live([[1, -r], [-r, 1]]) / (1 - r**2)
    beta = draw.pick(every)

    tables = [basis @ fixed(columns(value)) for value in CORRELATIONS]
    solved = np.array([np.linalg.lstsq(x, (x @ TRUTH + noise).T)[0] for x in tables])
    foretold = NOISE / np.sqrt(ROWS * (1 - r**2))
    return Plate(
        controls=[r, draw],
        panels=[predictions(z, fitted, draw, beta), estimates(every, beta)],
        values={
            "rows": ROWS,
            "draws": DRAWS,
            "beta": beta,
            "spread": every[:, 0].std(),
            "foretold": foretold,
            "gap": Check(every.std(axis=0), r.pick(solved.std(axis=2))),
            "growth": 1 / np.sqrt(1 - CORRELATIONS[-1] ** 2),
            "wrong_signs": int((solved[-1] < 0).any(axis=0).sum()),
            "sum_holds": solved[-1].sum(axis=0).std() < solved[0].sum(axis=0).std(),
            "agrees": np.abs(every[:, 0].std() / foretold - 1) < 0.15,
        },
        data={"basis": basis, "noise": noise, "truth": TRUTH},
    )
