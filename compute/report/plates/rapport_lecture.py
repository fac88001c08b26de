"""What a report says was read: the role of each row and column, and its reason."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np

from planches.locale import say
from planches.plate import Plate, Table
from planches.tables import Decision
from planches.tables.decisions import Method

from ...charts.formats import cleaned, measure_format, measures
from ...maths.scaling import standardise
from ...maths.significance.chance import RISK
from ..counts import looks_like_counts
from ..example import example
from ..factorial import Factorial
from ..names import printable, printables
from ..ranking import MOST_LISTED
from ..reading import reason_in_words, role_in_words
from ..sentences import counted, listed

_MOST_DECISIONS = 40


def _column_roles(columns: Sequence[Decision]) -> Table:
    return _roles(say("report.column"), list(map(_name, columns)), columns)


def _row_roles(rows: Sequence[Decision]) -> Table:
    names = [say("report.reading.line", line=str(row.line), name=_name(row)) for row in rows]
    return _roles(say("report.reading.row"), names, rows)


def _name(decision: Decision) -> str:
    return printable(decision.name) or say("report.blank")


def _roles(heading: str, names: list[str], decisions: Sequence[Decision]) -> Table:
    roles = list(map(role_in_words, decisions))
    reasons = list(map(reason_in_words, decisions))
    return Table(
        {heading: names, say("report.reading.role"): roles, say("report.reading.reason"): reasons}
    )


def _doubts(study: Factorial) -> str:
    """What the numbers cannot settle, and was left in."""
    table = study.table
    rows = [printable(row.name) for row in table.row_roles if row.reason == "maybe-scale"]
    columns = [printable(c.name) for c in table.column_roles if c.reason == "maybe-identifier"]
    said = [say("report.reading.maybe_scale", name=name) for name in rows]
    return " ".join(
        [*said, counted("report.reading.maybe_identifier", len(columns), names=listed(columns))]
    ).strip()


def _columns(study: Factorial) -> Table:
    values = study.table.values[:, :MOST_LISTED]
    weights = study.fit.cloud.weights
    pairs = zip(values.T, ~np.isnan(values.T), strict=True)
    scaled = [standardise(column[known, None], weights=weights[known]) for column, known in pairs]
    mean, deviation = np.reshape([(one.mean, one.deviation) for one in scaled], (-1, 2)).T
    numbers = {
        say("report.reading.mean"): cleaned(mean, deviation),
        say("report.reading.deviation"): cleaned(deviation, deviation),
        say("report.reading.minimum"): np.nanmin(values, axis=0),
        say("report.reading.maximum"): np.nanmax(values, axis=0),
    }
    names = printables(study.table.columns[:MOST_LISTED])
    columns = {
        say("report.column"): names,
        **numbers,
        say("report.holes"): np.isnan(values).sum(axis=0),
    }
    return Table(columns, {name: measure_format(column) for name, column in numbers.items()})


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    table, rows = study.table, study.table.row_roles
    plain = ("labels", "question")
    columns = [c for c in table.column_roles if c.role not in plain and c.reason != "numbers"]
    questions = table.named("question")
    active = questions or table.named("active")
    blanks = sum(table.texts[name].count("") for name in questions)
    described = table.method != "ca" and bool(table.columns)
    return Plate(
        values={
            **{method: table.method == method for method in get_args(Method)},
            "n": len(table.rows),
            "p": len(active),
            "like_counts": looks_like_counts(table),
            "grouped": bool(table.named("group")) or study.request.clusters is not None,
            "risk": RISK,
            "listed": MOST_LISTED,
            "scaled": study.request.scale,
            "weights": printable("".join(table.named("weights"))),
            "total_weight": "" if table.weights is None else measures(table.weights.sum())[0],
            "file": printable(Path(table.file).name),
            "sheet": printable(table.sheet or ""),
            "names": listed(printables(active), 20),
            "labels": _labels(study),
            "has_header": bool(table.header_line),
            "empty_cells": int(np.isnan(table.values).sum()) + blanks,
            "codes": listed(
                say("text.quoted", text=printable(code)) for code in table.missing_codes
            ),
            "any_columns": bool(columns),
            "any_rows": bool(rows),
            "any": bool(columns or rows),
            "column_roles": _column_roles(columns[:_MOST_DECISIONS]),
            "row_roles": _row_roles(rows[:_MOST_DECISIONS]),
            "roles_cut": max(len(columns), len(rows)) > _MOST_DECISIONS,
            "roles_listed": _MOST_DECISIONS,
            "doubts": _doubts(study),
            "described": described,
            "columns": _columns(study) if described else "",
            "columns_cut": len(table.columns) > MOST_LISTED,
        }
    )


def _labels(study: Factorial) -> str:
    names = [printable(name) for name in study.table.named("labels")]
    key = "report.reading.row_labels" if study.table.method == "ca" else "report.reading.labels"
    return counted(key, len(names), **dict(zip(("first", "second"), names, strict=False)))
