"""Least squares as a projection: a prediction dragged along the plane of two columns."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Slider, Value, live

from ...charts.plane import direction, name_tips, right_angle
from ...charts.space import camera, floor, seen, stage
from ...maths.geometry import project

TABLE = np.array([[2.0, 1], [0, 2], [0, 0]])
RESPONSE = np.array([2.0, 1, 2])
LOW, HIGH = 0.0, 1.25  # of each coefficient
MIDDLE = TABLE @ np.full(2, (LOW + HIGH) / 2)  # of the floor, which holds every prediction
TILT = np.radians(30)
GRAM, TARGET = TABLE.T @ TABLE, TABLE.T @ RESPONSE
BEST = np.linalg.solve(GRAM, TARGET)


def equally_good(beta: Value) -> Value:
    """The predictions (73 × 3) that are as far from y as this one: a circle about the best."""
    around = direction(np.linspace(0, 2 * np.pi, 73)).T @ np.eye(2, 3)
    return live(TABLE @ BEST + np.linalg.norm(TABLE @ (beta - BEST)) * around)


def space(beta: Point, turn: Slider, reached: Value) -> Panel:
    view, fitted = camera(np.radians(turn), TILT), TABLE @ beta

    def flat(points: Value) -> tuple[Value, Value]:
        return seen(live(points) - MIDDLE, view)

    panel = stage(
        "L’espace des variables",
        "Deux colonnes engendrent un plan. La réponse y est au-dessus, et le résidu la relie à la "
        "prédiction, qui glisse sur le plan.",
        2.55,
        (-1.8, 2.9),
        table={"x₁": TABLE[:, 0], "x₂": TABLE[:, 1], "y": RESPONSE, "Prédiction": fitted},
    )
    floor(panel, view, 2.45)
    origin, foot = np.zeros(3), TABLE @ BEST
    panel.line(*flat(equally_good(beta)), "pick", width=1, dash=(4, 3))
    panel.segments(*flat(foot), *flat(RESPONSE), "muted", width=0.9, dash=(2, 3))
    panel.points(*flat(foot), "muted", radius=2.5)
    route = live([origin, TABLE[:, 0] * beta[0], fitted])
    panel.line(*flat(route), "pick", width=5, opacity=0.3)
    panel.arrows(*flat(origin), *flat(TABLE.T), "variable", width=2.2)
    panel.arrows(*flat(origin), *flat(RESPONSE), "ink", width=2.2)
    x, y = flat(right_angle(foot, -foot / np.linalg.norm(foot), np.eye(3)[2], 0.35))
    panel.line(np.where(reached, x, np.nan), y, width=1.1)
    panel.segments(*flat(fitted), *flat(RESPONSE), "low", width=2.4)
    at = live(flat(fitted))
    panel.points(at[0], at[1], "pick", radius=6.5)
    tips = live(flat(live([fitted, RESPONSE, *TABLE.T])))
    toward = np.radians([-60, 90, -90, 135])
    colours = ["pick", "ink", "variable", "variable"]
    name_tips(panel, tips, ["Xβ", "y", "x₁", "x₂"], colours, toward, gap=[12, 6, 6, 6])
    (a, b), (c, d) = view[:2] @ TABLE
    panel.drag(beta, at=at, back=live([[d, -b], [-c, a]]) / (a * d - b * c))
    return panel


def coefficients(beta: Point, products: Value) -> Panel:
    ticks, ends = [0, 0.5, 1], np.array([LOW - 0.1, HIGH + 0.1])
    panel = Panel(
        "Le plan des coefficients",
        "Chaque équation normale est une droite. Les deux se coupent au centre des ellipses sur "
        "lesquelles l’erreur est constante.",
        Axis(ends[0], ends[1], "β₁", ticks=ticks),
        Axis(ends[0], ends[1], "β₂", ticks=ticks),
        equal=True,
        table={"Colonne": ["x₁", "x₂"], "Coefficient": beta, "Produit avec le résidu": products},
    )
    level = equally_good(beta) @ np.linalg.pinv(TABLE).T
    panel.polygon(level[:, 0], level[:, 1], "pick", opacity=0.1)
    panel.line(level[:, 0], level[:, 1], "pick", width=1, dash=(4, 3))
    for row, target, product in zip(GRAM, TARGET, products, strict=True):
        width = np.where(np.abs(product) < 1e-9, 4, 1.3)
        panel.line(ends, (target - row[0] * ends) / row[1], "variable", width=width)
    names = ["résidu ⊥ x₁", "résidu ⊥ x₂"]
    panel.text([0.44, -0.08], [1.25, 0.55], names, "variable", align="left", bold=True, halo=True)
    panel.points(beta[0], beta[1], "pick", radius=6.5)
    panel.drag(beta)
    return panel


def plate() -> Plate:
    bounds = (LOW, HIGH)
    beta = Point(
        "beta", "Coefficients", (1.2, 0.8), x=bounds, y=bounds, step=0.05, axes=("β₁", "β₂")
    )
    turn = Slider("tour", "Tourner la scène", np.arange(-90, 91, 5), -15, unit="°")
    residual = RESPONSE - TABLE @ beta
    products = TABLE.T @ residual
    foot = project(RESPONSE, TABLE.T)
    along, across = foot - TABLE @ beta, RESPONSE - foot
    return Plate(
        controls=[beta, turn],
        panels=[space(beta, turn, np.abs(products).max() < 1e-9), coefficients(beta, products)],
        values={
            "squared": residual @ residual,
            "products": products,
            "gap": Check(residual @ residual, along @ along + across @ across),
            "foot_gap": Check(TABLE @ BEST, foot),
            "first": TABLE[:, 0].astype(int),
            "second": TABLE[:, 1].astype(int),
            "response": RESPONSE.astype(int),
            "best": BEST,
        },
        data={"x": TABLE, "y": RESPONSE},
    )
