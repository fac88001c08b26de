"""ZZᵀ/n beside ZᵀZ/n: another size and another meaning, but the same eigenvalues."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live, tabulate, text

from ...charts.heatmap import heatmap
from ...datasets.nine_pupils import Grades, in_full, nine_pupils
from ...maths.arrays import Matrix, Vector, numerical_rank
from ...maths.eigen import symmetric_eigen


def likeness(grades: Grades, matrix: Value, row: Choice, column: Choice) -> Panel:
    table = heatmap(
        "ZZᵀ/n, en centièmes",
        "Une case par couple d’élèves : positive s’ils s’écartent de la moyenne dans le même sens, "
        "négative s’ils s’opposent.",
        matrix,
        grades.pupils,
        grades.pupils,
        levels=2 * matrix,
        words=text("{:.0f}", 100 * matrix),
        colours=("individual", "individual"),
        row_height=26,
    )
    table.frame(row, column, outline=3)
    table.pick(row, column)
    return table.panel


def profiles(grades: Grades, row: Choice, column: Choice, used: Value, height: int) -> Panel:
    pair, names = (live(entries)[live([row, column])] for entries in (grades.z, grades.pupils))
    places = np.arange(len(grades.subjects))
    panel = Panel(
        "Les deux lignes de Z",
        "Les notes centrées réduites des deux élèves, matière par matière, et leurs produits.",
        Axis(-0.6, places[-1] + 0.6, ticks=places, labels=grades.subjects, grid=False),
        Axis(-3, 2.3, "note centrée et réduite", ticks=[-2, -1, 0, 1, 2]),
        height=height,
        table={"Matière": grades.subjects, "Ligne": pair[0], "Colonne": pair[1]},
    )
    panel.hline(0)
    x, opacity = places + np.array([[-0.21], [0.21]]), np.where(used, 1, 0.2)
    panel.bars(x, pair, [["pick"], ["individual"]], width=0.36, opacity=0.85 * opacity)
    panel.text(x, pair, names[:, None], dy=np.where(pair < 0, 10, -9), halo=True)
    products = live(in_full(grades.z[:, None] * grades.z))[row, column]
    panel.text(places, -2.6, np.where(used, "produit", "écartée"), "muted", dy=-7)
    panel.text(places, -2.6, np.where(used, products, ""), dy=7, bold=True)
    return panel


def spectra(small: Value, large: Value, height: int) -> Panel:
    """`small` is padded with NaN to the length of `large`."""
    ranks = np.arange(1, len(large) + 1)
    panel = Panel(
        "Les valeurs propres",
        "Des barres pour la grande matrice, des anneaux pour la petite : chaque anneau coiffe une "
        "barre, et les barres suivantes sont nulles.",
        Axis(0.3, ranks[-1] + 0.6, "numéro", ticks=ranks, grid=False),
        Axis(-0.04, 2.2, "λ", ticks=[0, 1, 2]),
        height=height,
        table={"Numéro": ranks, "ZᵀZ/n": small, "ZZᵀ/n": large},
    )
    panel.hline(0)
    panel.text(
        4.4,
        [1.75, 1.45],
        ["anneaux\u00a0: ZᵀZ/n", "barres\u00a0: ZZᵀ/n"],
        ["variable", "individual"],
        align="left",
        bold=True,
    )
    panel.bars(ranks, large, "individual", width=0.6, opacity=0.75)
    panel.points(ranks, small, "variable", radius=6, hollow=True)
    zero = np.isnan(small)
    words = np.where(zero, text("{:.0f}", large), text("{:.2f}", large))
    panel.text(ranks, large, words, dy=np.where(zero, -9, -16), halo=True)
    return panel


def plate() -> Plate:
    grades = nine_pupils()
    n, p = grades.z.shape
    row = Choice("ligne", "Élève en ligne", grades.pupils)
    column = Choice("colonne", "Élève en colonne", grades.pupils, start=7)
    kept = Slider("matieres", "Matières gardées", range(1, p + 1), start=p)

    def eigenvalues(count: int) -> tuple[Vector, Vector, int]:
        z: Matrix = grades.z[:, :count]
        small, large = (symmetric_eigen(square / n).values for square in (z.T @ z, z @ z.T))
        return np.pad(small, (0, n - count)), large, numerical_rank(large)

    small, large, rank = tabulate(eigenvalues, kept)
    used = np.arange(p) < kept
    matrix = (grades.z * used) @ grades.z.T / n
    left = likeness(grades, matrix, row, column)
    return Plate(
        controls=[row, column, kept],
        panels=[
            left,
            profiles(grades, row, column, used, left.height),
            spectra(np.where(np.arange(n) < kept, small, np.nan), large, left.height),
        ],
        values={
            "cell": matrix[row, column],
            "rank": rank,
            "gap": Check(small, large),
            "rank_is_subjects": rank == kept,
            "eigenvalues": small.now[:p],
        },
        data={"table": grades.table, "likeness": matrix.now, "eigenvalues": large.now},
    )
