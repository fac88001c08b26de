"""The covariance as the mean of signed rectangles, with one pupil dragged."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Point, Value, fixed

from ...charts.deviations import MATHS, PUPILS, mean_of_areas, pupils
from ...charts.named_bars import signed
from ...maths.moments import covariance_by_deviations, covariance_by_pairs

PHYSICS = {
    "montant": [5.0, 8, 15, 6, 15, 11],
    "sans pente": [13.0, 4, 15, 6, 8, 14],
    "descendant": [15.0, 12, 5, 14, 5, 9],
}


def rectangles(x: Value, y: Value, zoe: Point) -> Panel:
    centre = x.mean(), y.mean()
    colours = signed((x - centre[0]) * (y - centre[1]))
    ticks = [0, 5, 10, 15, 20]
    panel = Panel(
        "Un rectangle par élève",
        "Chaque élève est relié au point moyen par un rectangle, compté positivement en haut à "
        "droite et en bas à gauche, négativement ailleurs.",
        Axis(-1, 21, "note de maths", ticks=ticks, grid=False),
        Axis(-1, 21, "note de physique", ticks=ticks, grid=False),
        equal=True,
        right=24,
        table={"Élève": PUPILS, "Maths": x, "Physique": y},
    )
    panel.rects(-1, -1, 21, 21, "faint", outline=1)
    corners = [0.2, 19.8, 0.2, 19.8], [0.2, 19.8, 19.8, 0.2]
    panel.text(*corners, list("++−−"), ["high", "high", "low", "low"], size=20, bold=True)
    panel.rects(*centre, x, y, colours, opacity=0.14)
    panel.rects(*centre, x, y, colours, outline=1.1)
    panel.segments([centre[0], -1], [-1, centre[1]], [centre[0], 21], [21, centre[1]], width=0.8)
    pupils(panel, x, y)
    outward = np.where(y[:-1] < centre[1], 13, -13)
    panel.text(x[:-1], y[:-1], PUPILS[:-1], "individual", dy=outward, halo=True)
    panel.drag(zoe)
    return panel


def plate() -> Plate:
    axes = ("maths", "physique")
    zoe = Point("zoe", "Notes de Zoé", (18, 16), x=(0, 20), y=(0, 20), step=0.1, axes=axes)
    cloud = Choice("nuage", "Les six autres", list(PHYSICS))
    physics = np.array(list(PHYSICS.values()))
    x, y = np.concatenate([MATHS, zoe[:1]]), np.concatenate([cloud.pick(physics), zoe[1:]])
    areas = (x - x.mean()) * (y - y.mean())
    covariance, by_pairs = covariance_by_deviations(x, y), covariance_by_pairs(x, y)
    left = rectangles(x, y, zoe)
    right = mean_of_areas(
        "La moyenne des aires algébriques",
        "Une barre par élève, vers le haut ou le bas selon le signe de son rectangle, puis leur "
        "moyenne : la covariance.",
        Axis(-88, 88, "produit des deux écarts", ticks=[-80, -40, 0, 40, 80]),
        areas,
        signed(areas),
        "cov.",
        left.height,
    )
    corner = covariance_by_deviations(np.append(MATHS, 20), np.append(physics[0], 0))
    return Plate(
        controls=[cloud, zoe],
        panels=[left, right],
        values={
            "positive": np.maximum(areas, 0).sum(),
            "negative": np.minimum(areas, 0).sum(),
            "covariance": covariance,
            "by_pairs": by_pairs,
            "gap": Check(covariance, by_pairs),
            "corner_covariance": corner,
            "one_can_flip": corner < 0 < fixed(covariance),
        },
        data={"maths": fixed(x), "physique": fixed(y)},
    )
