"""A cloud of leaves is centred, then scaled, in two units of length."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Value, live, text

from ...charts.plane import crosshair
from ...maths.scaling import correlation, covariance

LEAVES = 30
CENTIMETRES = {"cm": 1, "pouces": 2.54}
NAMES = ["longueur", "largeur"]
_SPAN = (-4.2, 9.6)
_TICKS = [-4, -2, 0, 2, 4, 6, 8]


def cloud(raw: Value, shown: Value, centre: Value, spread: Value, units: Value) -> Panel:
    panel = Panel(
        "Le nuage",
        "Trente feuilles selon leur longueur et leur largeur. Centré, le nuage glisse à "
        "l’origine ; réduit, il s’étale autant dans les deux sens.",
        Axis(*_SPAN, text("longueur ({})", units[0]), ticks=_TICKS),
        Axis(-3.4, 5.2, text("largeur ({})", units[1]), ticks=_TICKS[1:5]),
        equal=True,
        table={"Longueur": shown[:, 0], "Largeur": shown[:, 1]},
    )
    crosshair(panel)
    start = raw.mean(axis=0)
    panel.points(raw[:, 0], raw[:, 1], "grey", radius=2, hollow=True)
    panel.text(start[0], raw[:, 1].max(), "nuage brut", "muted", dy=-10, halo=True)
    panel.segments(start[0], start[1], centre[0], centre[1], "muted", dash=(3, 3))
    low, high = centre - spread, centre + spread
    corners = low[0], low[1], high[0], high[1]
    panel.rects(*corners, "variable", opacity=0.15)
    panel.points(shown[:, 0], shown[:, 1], "individual", radius=2.4, opacity=0.85)
    panel.rects(*corners, "variable", outline=1.4)
    return panel


def strips(shown: Value, centre: Value, spread: Value, height: int) -> Panel:
    rows = np.array([1.25, 0.25])
    panel = Panel(
        "Chaque variable seule",
        "Les longueurs et les largeurs sur un même axe, avec leur moyenne et leur écart type : "
        "une fois réduites, elles occupent la même place.",
        Axis(*_SPAN, "valeur", ticks=_TICKS),
        Axis(0, 2, ticks=[]),
        height=height,
        table={"Variable": NAMES, "Moyenne": centre, "Écart type": spread},
    )
    panel.vline(0)
    panel.rects(centre - spread, rows - 0.16, centre + spread, rows + 0.16, "variable", opacity=0.2)
    panel.segments(shown, rows - 0.08, shown, rows + 0.08, "individual", opacity=0.8)
    panel.segments(centre, rows - 0.16, centre, rows + 0.32, "variable", width=1.6)
    panel.text(centre, rows + 0.32, NAMES, "variable", dy=-24, bold=True, halo=True)
    panel.text(centre, rows + 0.32, text("{:.2f} ± {:.2f}", centre, spread), dy=-9, halo=True)
    return panel


def plate() -> Plate:
    noise = np.random.default_rng(4).normal(size=(LEAVES, 2))
    leaves = ([5.8, 3.4] + noise @ np.array([[1.6, 0.4], [0, 0.28]])).round(1)
    tables = np.array([leaves / [size, 1] for size in CENTIMETRES.values()])

    step = Choice("etape", "Le nuage", ["brut", "centré", "centré et réduit"], start=2)
    unit = Choice("unite", "Longueur mesurée en", list(CENTIMETRES))

    def transformed(table: Value, progress: Value) -> Value:
        slid = table - np.minimum(progress, 1) * table.mean(axis=0)
        return live(slid * np.std(table, axis=0) ** -np.maximum(progress - 1, 0))

    raw = leaves / live([CENTIMETRES["pouces"] ** unit.eased, 1])
    shown = transformed(raw, step.eased)
    table = transformed(unit.pick(tables), step)
    deviations = table - table.mean(axis=0)
    matrix = deviations.T @ deviations / LEAVES
    spread = np.sqrt(np.diag(matrix))
    ratio = matrix[0, 1] / (spread[0] * spread[1])
    measured = live([unit.pick(list(CENTIMETRES)), "cm"])
    summary = shown.mean(axis=0), np.std(shown, axis=0)
    left = cloud(raw, shown, *summary, np.where(step == 2, "écarts types", measured))
    return Plate(
        controls=[step, unit],
        panels=[left, strips(shown, *summary, left.height)],
        values={
            "leaves": LEAVES,
            "means": table.mean(axis=0),
            "deviations": spread,
            "covariance": matrix[0, 1],
            "correlation": ratio,
            "gap": Check(ratio, correlation(leaves)[0, 1]),
            "in_centimetres": covariance(tables[0])[0, 1],
            "in_inches": covariance(tables[1])[0, 1],
            "r": correlation(leaves)[0, 1],
        },
        data={"table": leaves},
    )
