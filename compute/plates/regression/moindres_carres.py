"""A line held by its two ends, the squares of its errors, and what its residuals still show."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Toggle, Value, live

from ...maths.pca import pca
from ...maths.regression import least_squares

MIDTERM = np.array([3.0, 5, 7, 9, 11, 13, 15, 17])
FINAL = np.array([5.0, 9, 6, 11, 8, 14, 11, 16])
ENDS = np.array([1.0, 19])  # where the line is held
SPAN = np.array([0.0, 20])
UPWARD = [[0, 1], [0, 0]]  # a move up the panel raises a height


def through(heights: Value, x: Value) -> Value:
    """The line that has these two heights at `ENDS`."""
    return live(heights[0] + (heights[1] - heights[0]) * (x - ENDS[0]) / (ENDS[1] - ENDS[0]))


def squares(left: Point, right: Point, shown: Value, errors: Value) -> Panel:
    own, fitted = live([left[0], right[0]]), FINAL - errors
    panel = Panel(
        "Une droite et ses carrés",
        "Huit élèves, une droite, et pour chacun un carré dont le côté est l’erreur de la droite.",
        Axis(0, 20, "note au partiel"),
        Axis(0, 20, "note à l’examen"),
        equal=True,
        table={"Partiel": MIDTERM, "Examen": FINAL, "Prédiction": fitted, "Résidu": errors},
    )
    colours = np.where(errors < 0, "low", "high")
    far = MIDTERM + np.abs(errors) * np.sign(SPAN.mean() - MIDTERM)  # inward, to stay whole
    panel.rects(MIDTERM, FINAL, far, fitted, colours, opacity=0.2, clip=True)
    panel.segments(MIDTERM, FINAL, MIDTERM, fitted, colours, width=2)
    panel.line(SPAN, through(own, SPAN), "pick", width=1, dash=(4, 3))
    panel.line(SPAN, through(shown, SPAN), "pick", width=2.2)
    panel.points(MIDTERM, FINAL, "individual", radius=4)
    panel.points(ENDS, own, "pick", radius=6.5)
    for x, end in zip(ENDS, (left, right), strict=True):
        panel.drag(end, at=live([x, end[0]]), back=UPWARD)
    return panel


def leftovers(errors: Value, level: Value, slope: Value) -> Panel:
    panel = Panel(
        "Ce qu’elle laisse",
        "Les résidus selon la note au partiel. Leur tendance ne se couche sur zéro que pour la "
        "meilleure droite.",
        Axis(0, 20, "note au partiel"),
        Axis(-15, 15, "résidu", ticks=[-10, -5, 0, 5, 10]),
        height=322,
        table={"Partiel": MIDTERM, "Résidu": errors},
    )
    trend = level + slope * (SPAN - MIDTERM.mean())
    panel.polygon(np.r_[SPAN, SPAN[::-1]], np.concatenate([trend, [0, 0]]), "grey", opacity=0.25)
    panel.hline(0, "pick", width=2.2)
    panel.segments(MIDTERM, 0, MIDTERM, errors, np.where(errors < 0, "low", "high"), width=2)
    panel.line(SPAN, trend, width=1.4, dash=(6, 3))
    panel.points(MIDTERM, errors, "individual", radius=4)
    flat = np.abs(trend).max() < 0.1
    said = np.where(flat, "plus de tendance visible", "en gris\u00a0: la tendance qui reste")
    panel.text(10, 14, said, "muted", halo=True)
    return panel


def plate() -> Plate:
    fit = least_squares(MIDTERM[:, None], FINAL)
    best = fit.intercept + fit.coefficients[0] * ENDS
    left = Point("gauche", "Hauteur à gauche", (11, 0), x=(2, 18), y=(0, 0), step=0.1)
    right = Point("droite", "Hauteur à droite", (9, 0), x=(2, 18), y=(0, 0), step=0.1)
    solved = Toggle("meilleure", "Aller à la meilleure droite")
    own = live([left[0], right[0]])
    shown = own + solved.eased * (best - own)
    errors = FINAL - through(shown, MIDTERM)
    level = errors.mean()
    slope = np.mean(errors * (MIDTERM - MIDTERM.mean())) / MIDTERM.var()
    area, least = errors @ errors, fit.residuals @ fit.residuals
    trend = level + slope * (MIDTERM - MIDTERM.mean())
    run, rise = pca(np.column_stack([MIDTERM, FINAL]), scale=False).axes[:, 0]
    return Plate(
        controls=[left, right, solved],
        panels=[squares(left, right, shown, errors), leftovers(errors, level, slope)],
        values={
            "area": area,
            "least": least,
            "gap": Check(area - trend @ trend, least),
            "never_better": area >= least - 1e-9,
            "slope": fit.coefficients[0],
            "intercept": fit.intercept,
            "axis_slope": rise / run,
            "axis_is_steeper": rise / run > fit.coefficients[0] > 0,
        },
        data={"x": MIDTERM, "y": FINAL, "ends": ENDS},
    )
