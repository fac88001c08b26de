"""The unit ellipses of a covariance matrix and of its inverse."""

import numpy as np

from planches.plate import Check, Panel, Plate, Slider, Value, fixed, live, tabulate

from ...charts.plane import ellipse, name_tips, plane
from ...maths.inverse import gauss_jordan, whiten
from ...maths.pca import pca
from ._quadratic import eigenlines, spectrum

POINTS = 90


def pair(values: Value, axes: Value) -> Panel:
    roots = np.sqrt(values)
    direct, inverse = axes / roots, axes * roots  # semi-axes, as columns
    panel = plane(
        "Les deux ellipses de niveau 1",
        "L’ellipse de A et celle de son inverse ont les mêmes axes : l’une est longue là où "
        "l’autre est étroite, de part et d’autre du cercle unité.",
        2.7,
        table={"Axe": [1, 2], "λ": values, "Demi-axe de A": 1 / roots, "Demi-axe de A⁻¹": roots},
    )
    panel.line(*ellipse(), "muted", width=0.8)
    eigenlines(panel, axes)
    panel.polygon(*ellipse(inverse), "pick", opacity=0.12)
    panel.line(*ellipse(inverse), "pick", width=2.4)
    panel.line(*ellipse(direct), "high", width=2.2, dash=(6, 3))
    ends = np.column_stack([inverse, direct])
    panel.points(
        ends[0],
        ends[1],
        ["pick", "pick", "high", "high"],
        shape=["circle", "circle", "square", "square"],
    )
    name_tips(panel, ends[:, [0, 3]], ["A⁻¹", "A"], ["pick", "high"])
    return panel


def cloud(points: Value, values: Value, axes: Value) -> Panel:
    panel = plane(
        "Un nuage de covariance A",
        "Un nuage simulé, et les lignes de niveau 1 et 4 de A⁻¹, qui en suivent la forme.",
        4.3,
        table={"x₁": points[0], "x₂": points[1]},
    )
    spread = axes * np.sqrt(values)
    panel.polygon(*ellipse(spread), "pick", opacity=0.12)
    panel.points(points[0], points[1], "individual", radius=2.6, opacity=0.75)
    panel.line(*ellipse(spread, [1, 2]), "pick", width=2)
    spots = -np.outer(spread[:, 0], [1, 2])
    panel.text(spots[0], spots[1], ["1", "4"], "pick", bold=True, halo=True, size=14)
    return panel


def plate() -> Plate:
    r = Slider("r", "Corrélation r", np.arange(-18, 19) / 20, start=0.8, format=".2f")
    s = Slider("s", "Écart type s", np.arange(10, 16) / 10, start=1.3, format=".1f")
    matrix = live([[1, r * s], [r * s, s * s]])
    values, axes = spectrum(matrix)
    inverse = tabulate(lambda square: gauss_jordan(square).inverse, matrix)
    # Whitened, then mixed by A's Cholesky factor: the cloud's covariance is exactly A.
    round_cloud = whiten(pca(np.random.default_rng(9).normal(size=(POINTS, 2))))
    points = live([[1, 0], [r * s, s * np.sqrt(1 - r * r)]]) @ round_cloud.T
    return Plate(
        controls=[r, s],
        panels=[pair(values, axes), cloud(points, values, axes)],
        values={
            "points": POINTS,
            "eigenvalues": values,
            "direct_axes": 1 / np.sqrt(values),
            "inverse_axes": np.sqrt(values),
            "gap": Check(inverse, (axes / values) @ axes.T),
            "opening_axes": np.sqrt(values.now),
            "covariance_is_exact": np.abs(points @ points.T / POINTS - matrix) < 1e-10,
        },
        data={"matrix": matrix.now, "inverse": inverse.now, "cloud": fixed(points).T},
    )
