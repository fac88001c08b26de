"""What a report says was read: the role of each row and column, and its reason."""

from collections.abc import Sequence

import numpy as np

from planches.plate import Plate, Table
from planches.tables import Decision

from ...charts.formats import cleaned, measure_format
from ...maths.scaling import standardise_known
from ..study import MOST_LISTED, Study, counted, example, listed, printable, printables, say

_MOST_DECISIONS = 40


def _why(decision: Decision) -> str:
    if decision.span:
        return say("of_block", say(f"reason_{decision.reason}"), *map(str, decision.span))
    if decision.is_summary:
        return say("of_rows" if decision.line else "of_columns", say(f"reason_{decision.reason}"))
    return say(f"reason_{decision.reason}")


def _decisions(decisions: Sequence[Decision], kind: str) -> Table:
    shown = decisions[:_MOST_DECISIONS]
    names = [printable(decision.name) or say("blank") for decision in shown]
    if kind == "row":
        names = [say("line", str(d.line), name) for d, name in zip(shown, names, strict=True)]
    return Table(
        {
            say(kind): names,
            say("role"): [say(f"{kind}_{decision.role}") for decision in shown],
            say("reason"): list(map(_why, shown)),
        }
    )


def _doubts(study: Study) -> str:
    """What the numbers cannot settle, and was left in."""
    table = study.table
    rows = [printable(row.name) for row in table.row_roles if row.reason == "maybe-scale"]
    columns = [printable(c.name) for c in table.column_roles if c.reason == "maybe-identifier"]
    said = [say("maybe_scale", name) for name in rows]
    return " ".join([*said, counted("maybe_identifier", len(columns), listed(columns))]).strip()


def _columns(study: Study) -> Table:
    values = study.table.values[:, :MOST_LISTED]
    scaled = standardise_known(values)
    numbers = {
        "Moyenne": cleaned(scaled.mean, scaled.deviation),
        "Écart type": cleaned(scaled.deviation, scaled.deviation),
        "Minimum": np.nanmin(values, axis=0),
        "Maximum": np.nanmax(values, axis=0),
    }
    names = printables(study.table.columns[:MOST_LISTED])
    columns = {"Colonne": names, **numbers, "Cases vides": np.isnan(values).sum(axis=0)}
    return Table(columns, {name: measure_format(column) for name, column in numbers.items()})


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    table, rows = study.table, study.table.row_roles
    columns = [c for c in table.column_roles if c.role != "labels" and c.reason != "numbers"]
    return Plate(
        values={
            "file": study.file,
            "sheet": printable(table.sheet or ""),
            "names": listed(study.columns, 20),
            "labels": counted("labels", len(table.named("labels")), *_labels(study)),
            "has_header": bool(table.header_line),
            "empty_cells": int(np.isnan(table.values).sum()),
            "codes": listed(say("quoted", printable(code)) for code in table.missing_codes),
            "any_columns": bool(columns),
            "any_rows": bool(rows),
            "any": bool(columns or rows),
            "column_roles": _decisions(columns, "column"),
            "row_roles": _decisions(rows, "row"),
            "roles_cut": max(len(columns), len(rows)) > _MOST_DECISIONS,
            "roles_listed": _MOST_DECISIONS,
            "doubts": _doubts(study),
            "columns": _columns(study),
            "columns_cut": len(table.columns) > MOST_LISTED,
        }
    )


def _labels(study: Study) -> list[str]:
    return [printable(name) for name in study.table.named("labels")]
