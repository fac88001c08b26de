"""The variance as the mean of squares, on seven grades of which one is dragged."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Value, fixed, text

from ...charts.deviations import MATHS, PUPILS, mean_of_areas, pupils
from ...charts.named_bars import signed
from ...charts.sheet import blank
from ...maths.moments import covariance_by_deviations, covariance_by_raw_products


def squares(grades: Value, zoe: Point) -> Panel:
    mean, deviation = grades.mean(), np.std(grades)
    sides, colours = np.abs(grades - mean), signed(grades - mean)
    panel = blank(
        "Un carré sur chaque écart",
        "Sept notes sur un axe. Chaque écart à la moyenne est le côté d’un carré ; "
        "sous l’axe, un carré a pour aire la moyenne de leurs aires.",
        (-0.8, 20.8),
        (-7.6, 10),
        table={"Élève": PUPILS, "Note": grades, "Écart": grades - mean},
    )
    panel.segments(0, 0, 20, 0, "muted")
    panel.segments(range(21), 0, range(21), -0.25, "muted", width=0.8)
    ticks = np.arange(0, 21, 5)
    panel.text(ticks, 0, ticks, "muted", dy=19)
    panel.text(20.8, 0, "note sur 20", "muted", align="right", dy=36)
    panel.rects(mean, 0, grades, sides, colours, opacity=0.13)
    panel.rects(mean, 0, grades, sides, colours, outline=1.1)
    top = -2.2  # of the mean square, under the graduations
    middle = top - deviation / 2
    panel.rects(mean - deviation, top, mean, top - deviation, "ink", outline=1.3, dash=(4, 3))
    panel.segments(mean, 0, mean, 10, width=0.8)
    pupils(panel, grades, 0)
    panel.text(
        [mean, mean - deviation, mean, mean],
        [9.5, middle, middle, middle],
        [
            text("moyenne {:.1f}", mean),
            "carré moyen",
            text("aire {:.2f}", deviation**2),
            text("côté {:.2f}", deviation),
        ],
        align=["left", "right", "left", "left"],
        dx=[5, -4, 6, 6],
        dy=[0, 0, -2, 13],
    )
    panel.text(zoe[0], 0, PUPILS[-1], "pick", dy=-22, bold=True, halo=True)
    panel.drag(zoe)
    return panel


def plate() -> Plate:
    zoe = Point("zoe", "Note de Zoé", (18, 0), x=(0, 20), y=(0, 0), step=0.1)
    grades = np.concatenate([MATHS, zoe[:1]])
    deviations = grades - grades.mean()
    variance = covariance_by_deviations(grades, grades)
    by_raw_squares = covariance_by_raw_products(grades, grades)
    left = squares(grades, zoe)
    right = mean_of_areas(
        "La moyenne des aires",
        "Une barre par élève, haute comme l’aire de son carré, puis leur moyenne : la variance.",
        Axis(0, 82, "carré de l’écart", ticks=[0, 20, 40, 60, 80]),
        deviations**2,
        signed(deviations),
        "var.",
        left.height,
    )
    trials = np.linspace(0, 20, 201)
    tried = [np.var([*MATHS, grade]) for grade in trials]
    return Plate(
        controls=[zoe],
        panels=[left, right],
        values={
            "others_mean": MATHS.mean(),
            "mean": grades.mean(),
            "variance": variance,
            "deviation": np.sqrt(variance),
            "share": deviations[-1] ** 2 / np.sum(deviations**2),
            "by_raw_squares": by_raw_squares,
            "gap": Check(variance, by_raw_squares),
            "least_at_mean": np.isclose(trials[np.argmin(tried)], MATHS.mean()),
        },
        data={"marks": fixed(grades)},
    )
