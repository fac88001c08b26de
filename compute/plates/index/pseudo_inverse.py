"""Six equations in ten unknowns: a line of exact solutions, and the shortest of them."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, TextOptions, Value, text

from ...charts.names import indexed
from ...charts.sliders import scrub
from ...maths.arrays import Matrix, Vector
from ...maths.inverse import gauss_jordan
from ...maths.regression import kernel, penrose_gaps, pseudo_inverse, pseudo_inverse_by_transpose

ROWS, COLUMNS = 6, 10


def coefficients(beta: Value, shortest: Vector, every: Matrix) -> Panel:
    places, names = np.arange(COLUMNS), indexed("b", COLUMNS)
    reach = 1.08 * np.abs(every).max()
    panel = Panel(
        "Une solution exacte parmi d’autres",
        "Dix barres, une par coefficient de b, sur les contours gris de la solution la plus "
        "courte : elles s’en écartent quand t s’éloigne de zéro.",
        Axis(
            -0.6, COLUMNS - 0.4, "contours gris\u00a0: β⁺", ticks=places, labels=names, grid=False
        ),
        Axis(-reach, reach, "coefficient"),
        table={"Coefficient": names, "b": beta, "β⁺": shortest},
    )
    panel.bars(places, shortest, "muted", width=0.78, outline=1.2)
    panel.bars(places, beta, "pick", width=0.5)
    panel.hline(0)
    return panel


def lengths(t: Slider, norms: Vector, misses: Vector) -> Panel:
    top, floor = 1.15 * norms.max(), norms.min()
    panel = Panel(
        "Sa longueur et son erreur",
        "La longueur de b dessine une vallée dont le fond est en t = 0, tandis que l’erreur "
        "d’ajustement reste nulle pour tout t.",
        Axis(t.values[0], t.values[-1], "déplacement t dans le noyau"),
        Axis(-0.04 * top, top, "norme"),
        table={"t": t.values, "‖b‖": norms, "‖Xb − y‖": misses},
    )
    panel.line(t.values, norms, "pick", width=2.2)
    panel.line(t.values, misses, "high", width=2.2, dash=(5, 3))
    panel.points(0, floor, "muted", radius=7, hollow=True)
    panel.segments(t, 0, t, t.pick(norms), "grey")
    panel.points(t, [t.pick(norms), t.pick(misses)], ["pick", "high"], radius=4.5)
    left: TextOptions = {"align": "left", "bold": True, "halo": True, "dx": 4, "dy": -11}
    names = ["longueur ‖b‖", "erreur ‖Xb − y‖"]
    panel.text(t.values[0], [norms[0], 0], names, ["pick", "high"], **left)
    panel.text(0, floor, text("minimum\u00a0: ‖β⁺‖ = {:.2f}", floor), dy=19, halo=True)
    scrub(panel, t)
    return panel


def plate() -> Plate:
    random = np.random.default_rng(8)
    x = random.normal(size=(ROWS, COLUMNS)).round(1)
    y = (x @ random.normal(size=COLUMNS)).round(1)
    inverse = pseudo_inverse_by_transpose(x)
    shortest = inverse @ y
    # The sum of a basis of the kernel moves every coefficient, where one vector would move few.
    w = kernel(x).sum(axis=1)
    w /= np.linalg.norm(w)
    elimination = gauss_jordan(x.T @ x)

    t = Slider("t", "Déplacement t", np.arange(-30, 31) / 10, start=0, format=".1f")
    beta = shortest + t * w
    every = shortest + np.outer(t.values, w)
    norms, misses = np.linalg.norm(every, axis=1), np.linalg.norm(every @ x.T - y, axis=1)
    conditions = {f"penrose{n}": Check(gap, 0) for n, gap in enumerate(penrose_gaps(x, inverse), 1)}
    return Plate(
        controls=[t],
        panels=[coefficients(beta, shortest, every), lengths(t, norms, misses.round(10))],
        values={
            "rows": ROWS,
            "columns": COLUMNS,
            "rank": elimination.rank,
            "kernel_size": kernel(x).shape[1],
            "pivot": elimination.smallest_pivot,
            "error": np.linalg.norm(x @ beta - y),
            "miss": Check(t.pick(misses), 0),
            "norm": np.linalg.norm(beta),
            "shortest_norm": np.linalg.norm(shortest),
            "svd_gap": Check(shortest, pseudo_inverse(x) @ y),
            **conditions,
            "singular": elimination.singular,
            "shortest_at_zero": t.values[norms.argmin()] == 0,
        },
        data={"x": x, "y": y, "beta": shortest, "kernel_vector": w},
    )
