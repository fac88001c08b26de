"""The one step that decides the role of each row and column, and keeps the reason."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...errors import Problem, UserError
from .. import cells, words
from ..decisions import Choices, Decision
from ..grid import Grid
from ..numbers import Numbers, shown
from ..sources import UNCOMPUTED
from .columns import Columns, asked_columns, sort_columns
from .evidence import Floats
from .identifiers import look_like_codes
from .labels import joined, repeats
from .rows import sort_rows
from .summary_columns import summary_columns

__all__ = ["Roles", "asked_columns", "decide_roles"]


@dataclass(frozen=True)
class Roles:
    columns: list[Decision]
    rows: list[Decision]  # Those that are not plain individuals.
    individuals: list[int]  # Positions in the grid. What follows is for these alone.
    labels: list[str]  # Blank where there is none.
    texts: dict[str, list[str]]
    values: Floats  # Of the active and supplementary columns.
    missing_codes: list[str]  # Beyond the usual ones.


def decide_roles(
    grid: Grid, read: Mapping[int, Numbers], asked: dict[int, str], choices: Choices
) -> Roles:
    """Columns first, since only measurements can show a row to be a summary; then rows; then
    what only the individuals can show of a column."""
    codes = {c for j in read for c in cells.blank_codes(grid.columns[j], read[j], choices.missing)}
    columns = sort_columns(grid, read, asked, guess_labels=choices.labels is None)
    numeric = {j: read[j] for j in columns.having("active", "supplementary")}
    if not numeric:
        raise _refusal(columns, "no column of numbers was found")
    cells.settle_marks(grid, numeric, choices.decimal)
    guessed = {j: numbers for j, numbers in numeric.items() if asked.get(j) != "--active"}
    codes |= cells.blank_sentinels(grid, guessed)

    values = np.array([numbers.values for numbers in numeric.values()]).T
    labels = joined([columns.texts[j] for j in columns.labels] or [[""] * len(values)])
    first = min(numeric)  # « Moyenne » may be typed there, for want of labels.
    typed = grid.columns[first].cells() if numeric[first].unread else []
    notes = {i: shown(typed[i]) for i in numeric[first].unread}
    # Huge values overflow, and empty blocks divide by zero: neither then matches anything.
    with np.errstate(all="ignore"):
        rows = sort_rows(grid, values, labels, list(columns.texts.values()), notes, choices)
        dropped = {i for i, row in rows.items() if row.role == "aside"}
        skipped = {i for i in dropped if rows[i].reason != "empty"}
        cells.refuse_unread(grid, numeric, skipped, None if columns.labels else min(read))
        kept = [i for i in range(len(values)) if i not in dropped]
        values = _measurements(columns, list(numeric), values[kept] if dropped else values)
    texts = _groups(columns, kept)
    _refuse_unmet(columns)
    return Roles(
        columns=[columns.decided[j] for j in sorted(columns.decided)],
        rows=list(rows.values()),
        individuals=kept,
        labels=[labels[i] for i in kept],
        texts=texts,
        values=values,
        missing_codes=sorted(codes),
    )


def _measurements(columns: Columns, positions: list[int], values: Floats) -> Floats:
    """Set aside the constant columns, and make supplementary those that the others determine."""
    # Rounding makes 0.1 + 0.2 differ from 0.3.
    low, high = (f.reduce(values, initial=np.nan) for f in (np.fmin, np.fmax))
    varying = high - low > 1e-15 * np.maximum(np.abs(low), np.abs(high))
    for k in np.flatnonzero(~varying).tolist():
        columns.decide(positions[k], "aside", "constant")
    if not varying.any():
        raise _refusal(columns, "no column of numbers varies from one row to another")
    positions = [j for j, varies in zip(positions, varying, strict=True) if varies]
    values = np.ascontiguousarray(values if varying.all() else values[:, varying])

    def guessed(j: int) -> bool:
        return columns.decided[j].reason != "asked"

    active = [k for k, j in enumerate(positions) if columns.decided[j].role == "active"]
    names = [columns.words[positions[k]] for k in active]
    shaping = values if len(active) == len(positions) else values[:, active]
    for k, reason in summary_columns(shaping, names).items():
        if guessed(positions[active[k]]):
            columns.decide(positions[active[k]], "supplementary", reason)
    for k in np.flatnonzero(low[varying] > 1e6).tolist():
        known = values[~np.isnan(values[:, k]), k]
        plain = columns.decided[positions[k]].reason == "numbers"
        if plain and not (known % 1).any() and look_like_codes(known):
            columns.decide(positions[k], "active", "maybe-identifier")
    return values


def _groups(columns: Columns, kept: list[int]) -> dict[str, list[str]]:
    """The text columns that are not labels. Those whose values repeat become groups."""
    texts = {}
    for j, typed in columns.texts.items():
        decision = columns.decided[j]
        if decision.role != "aside" or decision.reason not in ("text", "coded"):
            continue
        if words.GROUP.fullmatch(columns.words[j]):
            typed = _filled_down(typed)
        own = texts[decision.name] = [typed[i] for i in kept]
        if len(set(own)) == 1:
            columns.decide(j, "aside", "constant")
        elif columns.asked.get(j) == "--supplementary":
            columns.decide(j, "group", "asked")
        elif 2 * own.count("") > len(own):
            columns.decide(j, "aside", "text")
        elif repeats(own) or decision.reason == "coded":
            columns.decide(j, "group", "coded" if decision.reason == "coded" else "repeats")
    return texts


def _filled_down(typed: list[str]) -> list[str]:
    """A group that is written once for its block, as in a merged cell, is that of every row."""
    heads = list(filter(None, typed))
    if not typed[0] or len(set(heads)) < len(heads) or 2 * len(heads) > len(typed):
        return typed
    last = ""
    return [last := cell or last for cell in typed]


def _refuse_unmet(columns: Columns) -> None:
    """An option is never passed over in silence."""
    for j, option in columns.asked.items():
        decision = columns.decided.get(j)
        if option == "--supplementary" and j in columns.labels:
            raise _refusal(
                columns, f"{option}: the column '{columns.decided[j].name}' gives the labels"
            )
        if option in ("--active", "--supplementary") and (not decision or decision.role == "aside"):
            fault = "is constant" if decision and decision.reason == "constant" else "is empty"
            raise _refusal(
                columns, f"{option}: the column '{columns.grid.columns[j].name}' {fault}"
            )


def _refusal(columns: Columns, cause: str) -> UserError:
    if any(decision.reason == "uncomputed" for decision in columns.decided.values()):
        cause += f"; {UNCOMPUTED}"
    return UserError(Problem(columns.grid.file, 0, cause))
