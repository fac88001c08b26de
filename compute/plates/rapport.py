"""What a report says was read, and why its table may have no inverse."""

import numpy as np

from planches.french import number
from planches.plate import Plate, Table

from ..inverse import Dependence
from ._study import MOST_LISTED, Study, example, listed, printable, printables, say

_MOST_TERMS = 12


def _aside(study: Study) -> tuple[str, str]:
    """The columns, then the lines, that were left out, each with its reason."""
    columns = [
        say("because", name, say("groups" if name in study.groups else column.reason))
        for column in study.table.columns_aside
        for name in [printable(column.name)]
    ]
    rows = [
        say("line", str(row.line), printable(row.name), say(row.reason))
        for row in study.table.rows_aside
    ]
    return listed(columns, 30), listed(rows, 12)


def _relation(study: Study, dependence: Dependence) -> str:
    """« Total = Maths + 2 × Physique », in the table's units."""
    name, terms = study.columns[dependence.column], []
    if len(dependence.on) > _MOST_TERMS:
        return say("combination", name, listed(study.columns[list(dependence.on)], 3))
    for weight, other in zip(dependence.coefficients, dependence.on, strict=True):
        size = number(float(f"{abs(weight):.9g}"))
        terms.append((weight, ("" if size == "1" else f"{size} × ") + study.columns[other]))
    if abs(dependence.intercept) > 1e-6 * study.analysis.pca.scaled.deviation[dependence.column]:
        terms.append((dependence.intercept, number(float(f"{abs(dependence.intercept):.9g}"))))
    right = " ".join(f"{'−' if weight < 0 else '+'} {term}" for weight, term in terms)
    return f"{name} = {right.removeprefix('+ ')}"


def _columns(study: Study) -> Table:
    values = study.table.values[:, :MOST_LISTED]
    numbers = {
        "Moyenne": np.nanmean(values, axis=0),
        "Écart type": np.nanstd(values, axis=0),
        "Minimum": np.nanmin(values, axis=0),
        "Maximum": np.nanmax(values, axis=0),
    }
    names = printables(study.table.columns[:MOST_LISTED])
    columns = {"Colonne": names, **numbers, "Cases vides": np.isnan(values).sum(axis=0)}
    return Table(columns, dict.fromkeys(numbers, ".4g"))


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    table, analysis = study.table, study.analysis
    n, p = analysis.missing.shape
    columns_aside, rows_aside = _aside(study)
    # With as many columns as rows, a relation that needs them all says nothing about the table.
    telling = [d for d in analysis.dependences if p < n or len(d.on) < analysis.pca.rank]
    return Plate(
        values={
            "file": study.file,
            "sheet": printable(table.sheet or ""),
            "n": n,
            "p": p,
            "names": listed(study.columns, 20),
            "labels": printable(table.labels or ""),
            "has_header": bool(table.header_line),
            "supplementary": listed(study.supplementary),
            "columns_aside": columns_aside,
            "rows_aside": rows_aside,
            "empty_cells": int(np.isnan(table.values).sum()),
            "columns": _columns(study),
            "columns_cut": len(table.columns) > MOST_LISTED,
            "listed": MOST_LISTED,
            "rank": analysis.rank,
            "blurred": analysis.rank < analysis.pca.rank,
            "wide": p >= n,
            "transposed": analysis.pca.route == "individuals",
            "invertible": analysis.precision is not None,
            "relations": "\u202f; ".join(_relation(study, d) for d in telling),
        }
    )
