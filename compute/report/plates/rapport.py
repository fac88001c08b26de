"""The size and rank of a report's table, and why it may have no inverse."""

import numpy as np

from planches.locale import say, show
from planches.plate import Plate

from ...charts.formats import shortest
from ...maths.inverse import Dependence
from ...maths.significance.chance import RISK
from ..analysis import NAMED_DEPENDENCES
from ..example import example
from ..names import printable
from ..ranking import MOST_LISTED
from ..sentences import counted, listed, spelt
from ..study import Study

_MOST_TERMS, _DIGITS = 12, 6


def _relation(study: Study, dependence: Dependence) -> str:
    """« Total = Maths + 2 × Physique », in the table's units; with ≈ if it is rounded."""
    name, on = study.columns[dependence.column], list(dependence.on)
    if len(on) > _MOST_TERMS:
        return say("report.rank.combination", name=name, others=listed(study.columns[on], 3))
    deviation = study.analysis.reduced.scaled.deviation[dependence.column]
    constant = dependence.intercept * (abs(dependence.intercept) > 1e-6 * deviation)
    weights = np.array([float(f"{w:.{_DIGITS}g}") for w in (*dependence.coefficients, constant)])
    terms = []
    for weight, other in zip(weights, [*study.columns[on], ""], strict=True):
        size = "" if other and abs(weight) == 1 else shortest(abs(weight), _DIGITS)
        if weight:
            terms += ["−" if weight < 0 else "+", " × ".join(filter(None, [size, other]))]
    column = study.analysis.known[:, dependence.column]
    parts = study.analysis.known[:, on] * weights[:-1]
    misses = np.abs(parts.sum(axis=1) + weights[-1] - column)
    rounded = (misses > 1e-13 * (np.abs(parts).sum(axis=1) + deviation)).any()
    right = terms[0].strip("+") + " ".join(terms[1:])
    return f"{name} {'≈' if rounded else '='} {right}"


def _relations(study: Study) -> dict[str, str]:
    """The first relations, and the words that say how many there are."""
    analysis = study.analysis
    n, p = analysis.missing.shape
    # Any n − 1 columns give all the others: only a shorter relation says something of the table.
    telling = [d for d in analysis.dependences if len(d.on) < n - 1][:NAMED_DEPENDENCES]
    count, total = len(telling), p - analysis.rank
    key = "report.rank.relations" if count == total else "report.rank.some_relations"
    lead = counted(key, count, total=spelt(total))
    return {
        "relations": show([_relation(study, d) for d in telling]),
        "relations_lead": say("report.rank.short_relations") if p >= n else lead,
    }


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    analysis = study.analysis
    n, p = analysis.missing.shape
    return Plate(
        values={
            "n": n,
            "p": p,
            "supplementary": listed(study.supplementary),
            "listed": MOST_LISTED,
            "rank": analysis.rank,
            "blurred": analysis.rank < analysis.reduced.rank,
            "wide": p >= n,
            "transposed": analysis.pca.route == "individuals",
            "invertible": analysis.precision is not None,
            "rank_may_be_filled": p < n and study.holes.any() and np.sum(study.holes == 0) <= p + 1,
            "flat": analysis.pca.rank <= 2,
            "line": analysis.pca.rank == 1,
            "enough": counted("report.rank.enough", analysis.rank),
            "mendable": p < n and analysis.rank > 1,
            "scaled": study.request.scale,
            "weighted": study.table.weights is not None,
            "kind": say("report.kind.scaled" if study.request.scale else "report.kind.unscaled"),
            "weighing": "".join(
                say("report.kind.weighted", column=printable(name))
                for name in study.table.named("weights")
            ),
            "extra_holes": int(np.isnan(study.table.active().extra.values).sum()),
            "grouped": bool(study.groupings or study.clusters),
            "risk": RISK,
            **_relations(study),
        }
    )
