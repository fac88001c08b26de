"""A report's correlations and partial correlations, as two graphs."""

import numpy as np

from planches.plate import Choice, Plate, Slider, Table

from ..scaling import correlation
from ._network import links, network, pair_names, pairs
from ._study import MOST_LISTED, Study, example, foremost, largest

_MOST_NODES = 14
_OPENING_LINKS = 12


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    partial = study.analysis.partial_correlation
    if partial is None:
        return Plate()
    plain = correlation(study.analysis.imputation.completed)
    nodes = foremost(np.abs(partial - np.eye(len(partial))).max(axis=1), _MOST_NODES)
    names, among = study.columns[nodes].tolist(), np.ix_(nodes, nodes)
    simple, direct = links(plain[among]), links(partial[among])
    pair = Choice("paire", "Paire", pair_names(names), int(np.abs(direct).argmax()))
    # It opens on a graph that can be read: at most a dozen links, and the strongest however weak.
    sizes = np.sort(np.abs(direct))[::-1]
    opening = max(min(0.2, sizes[0] / 2), sizes[_OPENING_LINKS:].max(initial=0) + 0.025)
    threshold = Slider("seuil", "Seuil", np.arange(20) / 20, start=opening, format=".2f")
    style = {"threshold": threshold, "pair": pair, "faded": 0.16 if len(nodes) <= 6 else 0}
    style["thickest"] = 7 if len(nodes) <= 6 else 4.5
    panels = [
        network(title, description, names, weights, heading=heading, **style)  # type: ignore[arg-type]
        for title, description, weights, heading in [
            ("Les corrélations", "Un trait par paire corrélée.", simple, "Corrélation"),
            (
                "Les corrélations partielles",
                "Un trait par paire qui reste liée quand les autres variables sont fixées.",
                direct,
                "Corrélation partielle",
            ),
        ]
    ]
    strongest = largest(np.abs(links(partial)), MOST_LISTED)
    one, other = (ends[strongest] for ends in pairs(len(partial)))
    numbers = {"Corrélation": plain[one, other], "Partielle": partial[one, other]}
    ends = {"Variable": study.columns[one], "Autre variable": study.columns[other]}
    return Plate(
        controls=[pair, threshold],
        panels=panels,
        values={
            "strongest": [study.columns[one[0]], study.columns[other[0]]],
            "strongest_partial": partial[one[0], other[0]],
            "strongest_plain": plain[one[0], other[0]],
            "plain": pair.pick(simple),
            "partial": pair.pick(direct),
            "plain_links": np.count_nonzero(np.abs(simple) >= threshold),
            "partial_links": np.count_nonzero(np.abs(direct) >= threshold),
            "fragile": len(study.rows) < 2 * len(partial) + 5,
            "cut": len(nodes) < len(partial),
            "nodes": len(nodes),
            "table": Table(ends | numbers, dict.fromkeys(numbers, ".2f")),
        },
        data={"columns": names, "correlation": plain[among], "partial_correlation": partial[among]},
    )
