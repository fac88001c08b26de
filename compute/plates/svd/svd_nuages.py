"""One SVD of a rectangular table gives the cloud of individuals and that of variables."""

import numpy as np

from planches.plate import Check, Choice, Plate, live

from ...charts.heatmap import heatmap
from ...charts.maps import axis_titles, correlation_circle, individuals_map
from ...maths.geometry import svd
from ...maths.pca import pca

# Fictitious tasting scores, out of 10.
COFFEES = ["Aube", "Braise", "Cime", "Dune", "Écume", "Forge", "Givre"]
QUALITIES = ["Acidité", "Amertume", "Arôme", "Corps"]
SCORES = np.array(
    [
        [8, 3, 9, 6],
        [3, 7, 8, 9],
        [9, 2, 6, 3],
        [4, 7, 3, 4],
        [6, 4, 8, 7],
        [2, 9, 5, 8],
        [7, 6, 4, 2],
    ]
)
DECIMALS = 3  # of the factors: with two, their products would miss the cell by several hundredths


def plate() -> Plate:
    analysis = pca(SCORES)
    z = analysis.scaled.values
    n, parts = len(z), svd(z)
    points, tips = parts.left * parts.values, parts.right * parts.values / np.sqrt(n)
    row = Choice("cafe", "Café", COFFEES, start=1)
    column = Choice("critere", "Critère", QUALITIES, start=3)

    table = heatmap(
        "Le tableau Z",
        "Les notes centrées et réduites de sept cafés sur quatre critères.",
        z,
        COFFEES,
        QUALITIES,
        levels=z / 1.6,
        row_height=34,
        colours=("individual", "variable"),
    )
    table.frame(row, column)
    table.pick(row, column)

    stacked = np.vstack([parts.left, parts.values, parts.right]).round(DECIMALS)
    inks = ["individual"] * n + ["ink"] + ["variable"] * len(QUALITIES)
    factors = heatmap(
        "V, puis les σ, puis U",
        "Une colonne par couche : le vecteur v, la valeur singulière, puis le vecteur u.",
        stacked,
        [*COFFEES, "σ", *QUALITIES],
        [f"couche {k + 1}" for k in range(parts.rank)],
        levels=np.where(np.arange(len(stacked))[:, None] == n, np.nan, stacked / 0.8),
        format=f".{DECIMALS}f",
        row_height=238 / len(stacked),
        colours=(inks, "ink"),
    )
    factors.panel.hline([n - 0.5, n + 0.5], "ink")
    factors.frame(live([row, n + 1 + column]))

    titles = axis_titles(100 * parts.values**2 / z.size)
    cloud = individuals_map(
        points[:, :2], COFFEES, titles, title="Les lignes de VS", picked=row, shape=(1, 1)
    )
    cloud.pick({row: np.arange(n)}, *points.T[:2])
    circle = correlation_circle(
        tips[:, :2], QUALITIES, titles, title="Les lignes de US, divisées par √n", picked=column
    )
    circle.pick({column: np.arange(len(QUALITIES))}, 0, 0, *tips.T[:2])

    # The reader multiplies and adds the numbers shown, so the readouts do the same.
    products = (stacked[:n, None] * stacked[n] * stacked[n + 1 :]).round(DECIMALS)
    terms = live(products)[row, column]
    correlations = np.corrcoef(SCORES.T, analysis.scores.T)[: len(QUALITIES), len(QUALITIES) :]
    return Plate(
        controls=[row, column],
        panels=[table.panel, factors.panel, cloud, circle],
        values={
            "terms": terms,
            "total": terms.sum(),
            "cell": live(z)[row, column],
            "adds_up": np.abs(products.sum(axis=2) - z).max() < 0.005,
            "eigenvalues": parts.values**2 / n,
            "points_gap": Check(points, analysis.scores),
            "tips_gap": Check(tips, correlations),
            "share": analysis.percent[:2].sum() / 100,
        },
        data={"table": SCORES, "left": parts.left, "values": parts.values, "right": parts.right},
    )
