"""Correlations against partial correlations, on two simulated causal schemes."""

from dataclasses import dataclass

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Slider, Value, text

from ...charts.names import indexed
from ...charts.network import causal_graph, links, network, pair_names
from ...maths.arrays import Mask, Matrix, Vector
from ...maths.inverse import (
    gauss_jordan,
    partial_correlations,
    partial_correlations_by_residuals,
    vif,
    vif_by_regressions,
)
from ...maths.scaling import correlation

ROWS, NAMES = 300, indexed("x", 5)
COEFFICIENT, THRESHOLD = 0.8, 0.2
# [cause, effect], causes first.
TREE = [(0, 1), (1, 2), (1, 4), (2, 3)]
COMMON_EFFECT = [(0, 2), (1, 2), (2, 3), (3, 4)]


def simulate(arrows: list[tuple[int, int]], random: np.random.Generator) -> Matrix:
    """A variable with one cause keeps its variance; one with two is their sum, plus noise."""
    table = random.normal(size=(ROWS, len(NAMES)))
    for effect in range(len(NAMES)):
        causes = [start for start, end in arrows if end == effect]
        inherited = table[:, causes].sum(axis=1)
        if len(causes) == 1:
            noise = np.sqrt(1 - COEFFICIENT**2) * table[:, effect]
            table[:, effect] = COEFFICIENT * inherited / inherited.std() + noise
        else:
            table[:, effect] += inherited
    return table.round(1)


@dataclass(frozen=True)
class Study:
    """One scheme's table and results. Vectors run over the pairs."""

    table: Matrix
    true: Mask
    plain: Vector
    inverse: Matrix
    partial: Vector
    by_residuals: Vector


def study(arrows: list[tuple[int, int]], seed: int) -> Study:
    table = simulate(arrows, np.random.default_rng(seed))
    r = correlation(table)
    inverse = gauss_jordan(r).inverse
    linked = np.zeros(r.shape, dtype=bool)
    linked[tuple(np.transpose(arrows))] = True
    partial, by_residuals = partial_correlations(inverse), partial_correlations_by_residuals(table)
    return Study(table, links(linked), links(r), inverse, links(partial), links(by_residuals))


def graph(title: str, description: str, weights: Value, pair: Choice, threshold: Slider) -> Panel:
    heading = title.removeprefix("Les ").capitalize()
    panel = network(
        title, description, NAMES, weights, heading=heading, threshold=threshold, pair=pair
    )
    corner = panel.x.low, panel.y.high
    panel.text(*corner, pair.shown, "pick", align="left", dx=2, dy=14)
    value = text("{:.3f}", weights[pair])
    panel.text(*corner, value, "pick", align="left", dx=2, dy=34, size=20, bold=True)
    return panel


def plate() -> Plate:
    tree, common = studies = [study(TREE, 1), study(COMMON_EFFECT, 2)]
    scheme = Choice("schema", "Schéma", ["Arbre", "Effet commun"])
    pair = Choice("paire", "Paire", pair_names(NAMES), start=1)
    threshold = Slider("seuil", "Seuil", np.arange(17) / 20, start=THRESHOLD, format=".2f")

    plain = scheme.pick([s.plain for s in studies])
    partial = scheme.pick([s.partial for s in studies])
    by_residuals = scheme.pick([s.by_residuals for s in studies])
    true, kept = scheme.pick([s.true for s in studies]), np.abs(partial) >= threshold
    diagonal = scheme.pick([vif(s.inverse) for s in studies])
    regressed = scheme.pick([vif_by_regressions(s.table) for s in studies])
    product = scheme.pick([correlation(s.table) @ s.inverse for s in studies])
    return Plate(
        controls=[scheme, pair, threshold],
        panels=[
            graph(
                "Les corrélations",
                "Cinq variables, reliées par des traits d’autant plus épais que leur corrélation "
                "est forte : presque toutes les paires sont liées.",
                *(plain, pair, threshold),
            ),
            graph(
                "Les corrélations partielles",
                "Les mêmes variables, reliées selon leur corrélation partielle : seuls les liens "
                "directs restent épais.",
                *(partial, pair, threshold),
            ),
            causal_graph(
                "Le schéma caché",
                "Les quatre flèches, de la cause vers l’effet, qui ont engendré les données.",
                NAMES,
                scheme.pick([TREE, COMMON_EFFECT]),
            ),
        ],
        values={
            "rows": ROWS,
            "coefficient": COEFFICIENT,
            "identity_gap": Check(product, np.eye(len(NAMES))),
            "vif": diagonal,
            "vif_by_regressions": regressed,
            "vif_gap": Check(diagonal, regressed),
            "correlation": plain[pair],
            "partial": partial[pair],
            "by_residuals": by_residuals[pair],
            "partial_gap": Check(partial[pair], by_residuals[pair]),
            "links": len(TREE),
            "found": (kept & true).sum(),
            "extra": (kept & ~true).sum(),
            "weakest": tree.plain.min(),
            "indirect": tree.plain[1],
            "indirect_partial": tree.partial[1],
            "tree_vif": vif(tree.inverse),
            "causes": common.plain[0],
            "causes_partial": common.partial[0],
            "all_correlated": tree.plain.min() > THRESHOLD,
            "tree_recovered": np.array_equal(np.abs(tree.partial) >= THRESHOLD, tree.true),
            "indirect_vanishes": abs(tree.partial[1]) < 0.1,
            "hub_is_inflated": vif(tree.inverse).argmax() == 1,
            "causes_get_linked": abs(common.plain[0]) < 0.1 and common.partial[0] < -0.4,
        },
        data={
            "table": tree.table,
            "partial_correlation": partial_correlations(tree.inverse),
            "vif": vif(tree.inverse),
            "common_effect_correlation": correlation(common.table),
        },
    )
