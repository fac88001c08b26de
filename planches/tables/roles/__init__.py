"""The one step that decides the role of each row and column, and keeps the reason."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...errors import Problem, UserError
from .. import cells
from ..decisions import Choices, Decision, Method
from ..grid import Grid
from ..numbers import Numbers, shown
from .columns import Columns, asked_columns, sort_columns
from .evidence import Floats
from .groups import choose_method, sort_groups
from .labels import joined
from .measurements import sort_counts, sort_measurements
from .rows import sort_rows

__all__ = ["Roles", "asked_columns", "decide_roles"]


@dataclass(frozen=True)
class Roles:
    """`labels`, `texts` and `values` cover all the grid's rows."""

    method: Method
    columns: list[Decision]
    rows: list[Decision]  # Those that are not plain individuals.
    individuals: list[int]  # Positions in the grid.
    supplementary: list[int]
    labels: list[str]  # Blank where there is none.
    texts: dict[str, list[str]]
    values: Floats  # Of the active and supplementary columns.
    weights: Floats | None
    missing_codes: list[str]  # Beyond the usual ones.


def decide_roles(
    grid: Grid, read: Mapping[int, Numbers], asked: dict[int, str], choices: Choices
) -> Roles:
    """Columns first, since only measurements can show a row to be a summary; then rows; then
    what only the individuals can show of a column."""
    codes = {c for j in read for c in cells.blank_codes(grid.columns[j], read[j], choices.missing)}
    columns = sort_columns(grid, read, asked, choices)
    method = choose_method(columns, read, choices.method)
    numeric = {j: read[j] for j in columns.having("active", "supplementary")}
    if not numeric and method != "mca":
        raise columns.refusal("no column of numbers was found")
    weighing = {j: read[j] for j in columns.having("weights")}
    cells.settle_marks(grid, numeric | weighing, choices.decimal)
    if method != "ca":  # A count may well be 999.
        guessed = {j: numbers for j, numbers in numeric.items() if asked.get(j) != "--active"}
        codes |= cells.blank_sentinels(grid, guessed)

    values = np.array([n.values for n in numeric.values()]).reshape(-1, len(grid.lines)).T
    labels = joined([columns.texts[j] for j in columns.labels] or [[""] * len(values)])
    # Huge values overflow, and empty blocks divide by zero: neither then matches anything.
    with np.errstate(all="ignore"):
        texts, notes = list(columns.texts.values()), _notes(grid, numeric)
        rows = sort_rows(grid, None if method == "mca" else values, labels, texts, notes, choices)
        skipped = {i for i, row in rows.items() if row.role == "aside" and row.reason != "empty"}
        first = None if columns.labels else min(read)
        cells.refuse_unread(grid, numeric | weighing, skipped, first)
        weights = _weights(columns, weighing, rows, labels)
        if method == "ca":
            values = sort_counts(columns, list(numeric), values, rows, labels)
        kept = [i for i in range(len(values)) if i not in rows or rows[i].role == "active"]
        if method != "ca":
            values = sort_measurements(columns, list(numeric), values, kept, method)
    grouped = sort_groups(columns, kept, method)
    _refuse_unmet(columns)
    return Roles(
        method=method,
        columns=[columns.decided[j] for j in sorted(columns.decided)],
        rows=list(rows.values()),
        individuals=kept,
        supplementary=[i for i in sorted(rows) if rows[i].role == "supplementary"],
        labels=labels,
        texts=grouped,
        values=values,
        weights=weights,
        missing_codes=sorted(codes),
    )


def _notes(grid: Grid, numeric: Mapping[int, Numbers]) -> dict[int, str]:
    """The words in the first column of numbers, where « Moyenne » is typed for want of labels."""
    for j, numbers in numeric.items():
        typed = grid.columns[j].cells() if numbers.unread else []
        return {i: shown(typed[i]) for i in numbers.unread}
    return {}


def _weights(
    columns: Columns, weighing: Mapping[int, Numbers], rows: dict[int, Decision], labels: list[str]
) -> Floats | None:
    """Each row's weight, if a column gives them. A row of weight 0 becomes supplementary."""
    grid = columns.grid
    for j, numbers in weighing.items():
        for i in np.flatnonzero(~(numbers.values > 0)).tolist():
            decision = rows.get(i, Decision(labels[i], "weightless", grid.lines[i], "active"))
            if decision.role == "active" and numbers.values[i]:
                fault = "is negative" if numbers.values[i] < 0 else "is missing"
                cause = f"--weights: column '{grid.columns[j].name}': this row's weight {fault}"
                raise UserError(Problem(grid.file, grid.lines[i], cause))
            if decision.role == "active":
                rows[i] = replace(decision, reason="weightless", role="supplementary")
        return numbers.values
    return None


def _refuse_unmet(columns: Columns) -> None:
    """An option is never passed over in silence."""
    for j, option in columns.asked.items():
        name, decision = columns.grid.columns[j].name, columns.decided.get(j)
        if option == "--supplementary" and j in columns.labels:
            raise columns.refusal(f"{option}: the column '{name}' gives the labels")
        wanted = option not in ("--ignore", "--labels", "--response")
        if wanted and (not decision or decision.role == "aside"):
            fault = "is constant" if decision and decision.reason == "constant" else "is empty"
            raise columns.refusal(f"{option}: the column '{name}' {fault}")
