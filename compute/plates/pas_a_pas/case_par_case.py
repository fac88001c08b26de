"""R = ZᵀZ/n, built one product at a time."""

import numpy as np

from planches.plate import Check, Panel, Plate, Slider, Table, Texts, Value, live, text

from ...charts.heatmap import heatmap
from ...charts.named_bars import signed
from ...datasets.nine_pupils import Grades, in_full, nine_pupils

_DEEPEST_Z = 2.5


def transposed(grades: Grades, row: Value, pupil: Value, products: Value, said: Texts) -> Panel:
    """Zᵀ, over the staircase of the products added so far."""
    n = len(grades.pupils)
    totals, places = np.cumsum(products), np.arange(n)
    table = heatmap(
        "Une ligne de Zᵀ…",
        "Le tableau transposé, une ligne encadrée. Dessous, un escalier additionne les produits de "
        "cette ligne par une colonne de Z, élève après élève.",
        grades.z.T,
        [subject[0] for subject in grades.subjects],
        grades.pupils,
        levels=grades.z.T / _DEEPEST_Z,
        words=in_full(grades.z.T),
        colours=("variable", "individual"),
        bottom=156,
        table={"Élève": grades.pupils, "Produit": products, "Somme": totals},
    )
    panel = table.panel

    def height(total: Value | int) -> Value | float:
        return 7.65 - 0.45 * total

    guides = np.array([0, n])
    panel.segments(-0.5, height(guides), n - 0.5, height(guides), ["muted", "faint"], width=0.8)
    panel.text(-0.5, height(guides), guides, "muted", align="right", dx=-5)
    panel.text(-0.5, height(n), "somme des produits", "muted", align="left", dx=2, dy=-9)
    added = np.where(places <= pupil, places, np.nan)
    before, after = height(totals - products), height(totals)
    panel.rects(added - 0.4, before, added + 0.4, after, signed(products), opacity=0.8)
    panel.segments(added - 0.4, after, np.minimum(added + 0.6, n - 0.5), after, "ink", width=0.8)
    # Four decimals are wider than a step: the products go above and below in turn.
    below = places % 2 == 0
    edge = np.where(below, np.maximum(before, after), np.minimum(before, after))
    at = np.minimum(added, n - 1.1)
    panel.text(at, edge, said, dy=np.where(below, 9, -8), bold=places == pupil, halo=True)
    table.frame(row, color="variable", outline=1.5)
    table.frame(row, pupil, outline=3)
    return panel


def upright(grades: Grades, column: Value, pupil: Value) -> Panel:
    table = heatmap(
        "… par une colonne de Z…",
        "Le tableau centré et réduit, où sont encadrées une colonne et la case en cours.",
        grades.z,
        grades.pupils,
        grades.subjects,
        levels=grades.z / _DEEPEST_Z,
        words=in_full(grades.z),
        colours=("individual", "variable"),
    )
    table.frame(column=column, color="variable", outline=1.5)
    table.frame(pupil, column, outline=3)
    return table.panel


def result(
    grades: Grades, step: Slider, row: Value, column: Value, total: Value, said: Texts
) -> Panel:
    n, p = grades.z.shape
    cells = np.arange(p * p).reshape(p, p)
    cell = row * p + column
    finished = np.where(cells < cell, grades.z.T @ grades.z / n, np.nan)
    values = np.where(cells == cell, total / n, finished)
    words = np.where(cells == cell, text("{} / {:d}", said, n), text("{:.2f}", values))
    table = heatmap(
        "… donne une case de R",
        "La matrice des corrélations, remplie ligne par ligne ; la case en cours est encadrée.",
        values,
        grades.subjects,
        grades.subjects,
        words=np.where(cells > cell, "?", words),
        colours=("variable", "variable"),
        row_height=66,
    )
    table.frame(row, column, outline=3)
    table.panel.pick({step: cells * n + n - 1}, cells % p, cells // p, reach=table.reach)
    return table.panel


def plate() -> Plate:
    grades = nine_pupils()
    n, p = grades.z.shape
    rows, columns, pupils = np.indices((p, p, n)).reshape(3, -1)
    names = [
        f"{grades.subjects[j]} × {grades.subjects[k]}, {i + 1}/{n}"
        for j, k, i in zip(rows, columns, pupils, strict=True)
    ]
    start = (p + 1) * n - 2  # late in the first cell of the second row
    step = Slider("produit", "Produit", range(len(names)), start, names=names, play=0.5)
    row, column, pupil = step.pick(rows), step.pick(columns), step.pick(pupils)
    first, second = live(grades.z.T)[row], live(grades.z.T)[column]
    products = first * second
    total = np.cumsum(products)[pupil]
    every = grades.z.T[:, None] * grades.z.T  # row × column × pupil
    terms = live(in_full(every))[row, column]
    running = step.pick(in_full(np.cumsum(every, axis=2).ravel()))
    left, right = (live(in_full(grades.z))[pupil, subject] for subject in (row, column))
    factor = np.where(second[pupil] < 0, text("({})", right), right)
    by_products = products.sum() / n
    by_grades = np.asarray(np.corrcoef(grades.table.T))
    return Plate(
        controls=[step],
        panels=[
            transposed(grades, row, pupil, products, terms),
            upright(grades, column, pupil),
            result(grades, step, row, column, total, running),
        ],
        values={
            "marks": Table(
                {"Élève": grades.pupils} | dict(zip(grades.subjects, grades.table.T, strict=True)),
                caption="Notes fictives, sur 20",
            ),
            "means": grades.table.mean(axis=0),
            "deviations": grades.table.std(axis=0),
            "first_mark": grades.table[0, 0],
            "first_z": grades.z[0],
            "pupil": live(grades.pupils)[pupil],
            "term": text("{} × {} = {}", left, factor, terms[pupil]),
            "total": running,
            "cell": total / n,
            "gap": Check(by_products, live(by_grades)[row, column]),
            "first_row": by_grades[0],
            "sciences_lead": by_grades[0, 1] > max(by_grades[2, :2]),
        },
        data={"table": grades.table, "correlation": by_grades},
    )
