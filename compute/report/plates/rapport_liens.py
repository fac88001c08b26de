"""A report's correlations and partial correlations, as two graphs."""

import numpy as np

from planches.locale import say
from planches.plate import Choice, Plate, Slider, Table

from ...charts.formats import coefficient
from ...charts.network import links, network, pair_names, pairs
from ...maths.arrays import Mask, Matrix
from ...maths.inverse import partial_correlations, residuals
from ...maths.significance.verdicts import direct_links
from ..checks import check_inverse
from ..example import example
from ..ranking import MOST_LISTED, foremost, largest
from ..sentences import counted
from ..study import Study

_MOST_NODES = 14
_OPENING_LINKS = 12
_FAINTEST = 0.005  # Under this, a correlation reads 0,00: it is not drawn or counted.


def _verdict(study: Study, partial: Matrix, established: Mask) -> str:
    i, j = np.unravel_index(np.abs(partial * established).argmax(), partial.shape)
    size = coefficient(partial[i, j])
    size = say("report.links.once_filled", size=size) if study.holes.any() else size
    return counted(
        "report.links.verdict",
        int(established.sum()),
        first=study.columns[i],
        second=study.columns[j],
        size=size,
    )


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    partial = study.analysis.partial_correlation
    if partial is None:
        return Plate()
    z = study.analysis.weighed
    plain = z.T @ z / len(z)
    nodes = foremost(np.abs(partial - np.eye(len(partial))).max(axis=1), _MOST_NODES)
    names, among = study.columns[nodes].tolist(), np.ix_(nodes, nodes)
    simple, direct = (links(np.where(np.abs(m) < _FAINTEST, 0, m)[among]) for m in (plain, partial))
    even = partial_correlations(study.even_precision)
    established = direct_links(study.analysis.known, even, study.redrawn) & (even * partial > 0)
    pair = Choice("paire", say("chart.pair"), pair_names(names), int(np.abs(direct).argmax()))
    # It opens on a graph that can be read: at most a dozen links, and the strongest however weak.
    sizes = np.sort(np.abs(direct))[::-1]
    opening = max(min(0.2, sizes[0] / 2), sizes[_OPENING_LINKS:].max(initial=0) + 0.025)
    threshold = Slider(
        "seuil", say("report.links.threshold"), np.arange(20) / 20, start=opening, format=".2f"
    )
    style = {"threshold": threshold, "pair": pair, "faded": 0.16 if len(nodes) <= 6 else 0}
    style["thickest"] = 7 if len(nodes) <= 6 else 4.5
    panels = [
        network(title, description, names, weights, heading=heading, **style)  # type: ignore[arg-type]
        for title, description, weights, heading in [
            (
                say("report.links.plain_title"),
                say("report.links.plain_description"),
                simple,
                say("chart.correlation"),
            ),
            (
                say("report.links.partial_title"),
                say("report.links.partial_description"),
                direct,
                say("chart.partial_correlation"),
            ),
        ]
    ]
    strongest = largest(np.abs(links(partial)), MOST_LISTED)
    one, other = (ends[strongest] for ends in pairs(len(partial)))
    numbers = {
        say("chart.correlation"): plain[one, other],
        say("report.links.partial"): partial[one, other],
    }
    ends = {
        say("chart.variable"): study.columns[one],
        say("report.links.other_variable"): study.columns[other],
    }
    if established.any():
        ends[say("report.links.stands_out")] = np.where(
            established[one, other], say("report.yes"), say("report.no")
        )
    left = residuals(z, [one[0], other[0]])
    left /= np.linalg.norm(left, axis=0)
    bar = np.maximum(threshold, _FAINTEST)
    return Plate(
        controls=[pair, threshold],
        panels=panels,
        values={
            "verdict": _verdict(study, partial, established),
            "alone": len(partial) == 2,
            "gap": check_inverse(
                study.analysis.reduced, partial[one[0], other[0]], left[:, 0] @ left[:, 1]
            ),
            "table_cut": len(strongest) < len(links(partial)),
            "plain": pair.pick(simple),
            "partial": pair.pick(direct),
            "plain_links": np.count_nonzero(np.abs(simple) >= bar),
            "partial_links": np.count_nonzero(np.abs(direct) >= bar),
            "fragile": len(study.rows) < 2 * len(partial) + 5,
            "cut": len(nodes) < len(partial),
            "nodes": len(nodes),
            "table": Table(ends | numbers, dict.fromkeys(numbers, ".2f")),
        },
        data={"columns": names, "correlation": plain[among], "partial_correlation": partial[among]},
    )
