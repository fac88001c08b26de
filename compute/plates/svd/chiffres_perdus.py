"""Digits of the smallest singular value, by the SVD and by the transpose trick."""

from functools import partial

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, live

from ...charts.sliders import scrub
from ...maths.accuracy import DIGITS, correct_digits, singular_values, with_singular_values
from ...maths.arrays import Vector

ROWS, COLUMNS, DRAWS = 6, 40, 41
POWERS = np.arange(13)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def digits_panel(kappa: Slider, direct: Vector, squared: Vector) -> Panel:
    panel = Panel(
        "Les chiffres exacts de σ₆",
        "Quand le conditionnement est multiplié par dix, la SVD perd un chiffre exact et l’astuce "
        "de la transposée en perd deux.",
        Axis(0.5, 2e12, "conditionnement κ", log=True, ticks=10.0 ** POWERS[::4]),
        Axis(-0.6, DIGITS + 0.6, "chiffres exacts", ticks=range(0, DIGITS + 1, 4)),
        table={"κ": kappa.values, "SVD": direct, "Transposée": squared},
    )
    panel.line(kappa.values, direct, "high", width=2.2)
    panel.line(kappa.values, squared, "low", width=2.2, dash=(5, 3))
    panel.vline(kappa, "ink")
    both = kappa.pick(np.column_stack([direct, squared]))
    panel.points(kappa, both, ["high", "low"], radius=[4.5, 5.5], shape=["circle", "cross"])
    named = partial(panel.text, bold=True, halo=True)
    named(kappa.values[9], direct[9], "SVD", "high", align="left", dx=6, dy=-11)
    named(kappa.values[6], squared[6], "transposée", "low", align="right", dx=-12)
    scrub(panel, kappa)
    return panel


def values_panel(truth: Value, direct: Value, squared: Value) -> Panel:
    at = np.arange(1, ROWS + 1)
    floor = np.sqrt(np.finfo(float).eps)
    panel = Panel(
        "Les six valeurs singulières",
        "La SVD retrouve toutes les valeurs singulières ; celles de l’astuce de la transposée "
        "ne descendent guère sous un cent-millionième.",
        Axis(0.5, ROWS + 2.9, "numéro", ticks=at, grid=False),
        Axis(1e-14, 10, "valeur singulière", log=True, ticks=10.0 ** -POWERS[::4]),
        table={"Numéro": at, "Vraie": truth, "SVD": direct, "Transposée": squared},
    )
    panel.rects(0.5, 1e-14, panel.x.high, floor, "low", opacity=0.08)
    note = ["ici, σ² se noie", "dans les arrondis"]
    panel.text(0.5, 1e-14, note, "muted", align="left", dx=6, dy=[-26, -12])
    panel.points(at, truth, "ink", radius=9, hollow=True)
    panel.points(at, squared, "low", radius=7, shape="cross")
    panel.points(at, direct, "high", radius=3.2)
    # A wrong value can fall below the true one: its name stays above the two others.
    heights = live([np.maximum(squared[-1], truth[-1]), truth[-1], truth[-1]])
    names, colours = ["transposée", "SVD", "vraie valeur"], ["low", "high", "ink"]
    panel.text(ROWS, heights, names, colours, align="left", dx=14, dy=[-9, 5, 19], bold=True)
    return panel


def plate() -> Plate:
    truths = np.array([np.logspace(0, -power, ROWS) for power in POWERS])
    tables = [[with_singular_values(t, COLUMNS, seed) for seed in range(DRAWS)] for t in truths]
    found = [[singular_values(table) for table in draws] for draws in tables]
    # conditioning × draw × singular value
    direct = np.array([[routes.direct for routes in draws] for draws in found])
    squared = np.array([[routes.squared for routes in draws] for draws in found])
    direct_digits, squared_digits = (
        np.median(correct_digits(route[:, :, -1], truths[:, -1:]), axis=1)
        for route in (direct, squared)
    )
    names = ["1", "10", *("10" + str(power).translate(RAISED) for power in POWERS[2:])]
    kappa = Slider("kappa", "Conditionnement κ", 10.0**POWERS, start=1e10, names=names)
    truth, by_svd, by_trick = (kappa.pick(a) for a in (truths, direct[:, 0], squared[:, 0]))
    slopes = [np.polyfit(POWERS[1:8], d[1:8], 1)[0] for d in (direct_digits, squared_digits)]
    return Plate(
        controls=[kappa],
        panels=[
            digits_panel(kappa, direct_digits, squared_digits),
            values_panel(truth, by_svd, by_trick),
        ],
        values={
            "rows": ROWS,
            "columns": COLUMNS,
            "draws": DRAWS,
            "truth": truth[-1],
            "by_svd": by_svd[-1],
            "by_trick": by_trick[-1],
            "svd_digits": kappa.pick(direct_digits),
            "trick_digits": kappa.pick(squared_digits),
            "gap": Check(by_svd[0], by_trick[0]),
            "one_against_two": np.allclose(slopes, [-1, -2], atol=0.25),
            "trick_is_lost": np.all(squared_digits[9:] < 0.5),
            "svd_holds": np.all(direct_digits[:10] > 6),
        },
        data={
            "condition": kappa.values,
            "table": tables[int(kappa.index.now)][0],
            "digits_svd": direct_digits,
            "digits_transpose": squared_digits,
        },
    )
