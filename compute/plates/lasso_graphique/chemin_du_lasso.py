"""The graphical lasso along its path, on fewer rows than columns."""

import numpy as np

from planches.plate import Axis, Check, Columns, Panel, Plate, Slider

from ...charts.legend import TOP, Entry, legend
from ...charts.network import links
from ...maths.arrays import Mask, Matrix
from ...maths.glasso import Glasso, largest_penalty
from ...maths.inverse import gauss_jordan, partial_correlations
from ...maths.scaling import correlation
from ._genes import (
    FEW,
    PENALTIES,
    fit_path,
    follow,
    gene_network,
    penalty_axis,
    penalty_slider,
    simulate,
    true_links,
)

START = 0.6


def paths(penalty: Slider, partials: Matrix, true: Mask, table: Columns) -> Panel:
    reach = 1.1 * np.abs(partials).max()
    panel = Panel(
        "Le chemin de chaque lien",
        "Une courbe par paire de gènes : la force de son lien tombe à zéro quand la pénalité "
        "grandit, tôt pour la plupart des faux liens, tard pour les vrais.",
        penalty_axis(),
        Axis(0, reach, "corrélation partielle, en valeur absolue"),
        height=308,
        wide=True,
        top=TOP,
        table=table,
    )
    sizes = np.abs(partials.T)
    # A curve stops where it lands on zero, or a hundred of them would pile up along the axis.
    padded = np.pad(sizes, ((0, 0), (1, 1)))
    sizes = np.where(padded[:, :-2] + sizes + padded[:, 2:] > 0, sizes, np.nan)
    panel.line(PENALTIES, sizes[~true & partials.any(axis=0)], "grey", width=0.7)
    panel.line(PENALTIES, sizes[true], "variable", width=1.7, opacity=0.85)
    follow(panel, penalty)
    legend(panel, [Entry("vrais liens", "variable", 1.7), Entry("faux liens", "grey", 0.7)])
    return panel


def balance(fit: Glasso, r: Matrix) -> tuple[Matrix, Matrix]:
    """Θ⁻¹ − R by Gauss-Jordan, and what optimality demands of it: ±ρ on a link, less elsewhere."""
    shift = links(gauss_jordan(fit.precision).inverse - r)
    signs = np.sign(links(fit.precision))
    return shift, np.where(signs, fit.penalty * signs, shift.clip(-fit.penalty, fit.penalty))


def plate() -> Plate:
    table, true = simulate()[:FEW], true_links()
    r = correlation(table)
    fits = fit_path(r)
    partials = np.array([links(partial_correlations(fit.precision)) for fit in fits])
    kept = partials != 0
    found, false = (kept & true).sum(axis=1), (kept & ~true).sum(axis=1)
    smallest = np.array([np.linalg.eigvalsh(fit.precision)[0] for fit in fits])
    shifts, demanded = np.stack([balance(fit, r) for fit in fits], axis=1)

    penalty = penalty_slider("Pénalité ρ", START, play=0.2)
    opening = int(penalty.index.now)
    graph = gene_network(
        "Le réseau estimé",
        "Vingt gènes en cercle. Les liens estimés se raréfient quand la pénalité grandit ; les "
        "derniers recouvrent les bandes grises des vrais liens.",
        penalty.pick(partials),
        "Plus aucun lien",
    )
    counts = {"ρ": PENALTIES, "Vrais liens": found, "Faux liens": false}
    last_alive = (kept * PENALTIES[:, None]).max(axis=0)
    return Plate(
        controls=[penalty],
        panels=[graph, paths(penalty, partials, true, counts)],
        values={
            "found": penalty.pick(found),
            "false": penalty.pick(false),
            "smallest": penalty.pick(smallest),
            "duality_gap": penalty.pick([fit.gap for fit in fits]),
            "gap": Check(penalty.pick(shifts), penalty.pick(demanded)),
            "largest": largest_penalty(r),
            "start": START,
            "start_found": found[opening],
            "start_false": false[opening],
            "start_links": kept[opening].sum(),
            "always_invertible": smallest.min() > 0,
            "true_last_longer": np.median(last_alive[true])
            > 2 * np.median(last_alive[~true & kept.any(axis=0)]),
            "never_perfect": not np.any((found == true.sum()) & (false == 0)),
            "ends_empty": not kept[-1].any(),
        },
        data={"table": table, "penalty": START, "precision": fits[opening].precision},
    )
