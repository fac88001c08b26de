"""What the individuals' numbers show of a column: that it is constant, or made from the others.

`values` has all the grid's rows, and the columns at `positions`. Each function returns it without
the columns that it sets aside.
"""

import numpy as np

from ...errors import Problem, UserError
from ..decisions import Decision, Method
from .columns import Columns
from .evidence import Floats
from .identifiers import look_like_codes
from .summary_columns import summary_columns


def sort_measurements(
    columns: Columns, positions: list[int], values: Floats, kept: list[int], method: Method
) -> Floats:
    """Set aside the constant columns, and make supplementary those that the others determine."""
    own = values if len(kept) == len(values) else values[kept]
    # Rounding makes 0.1 + 0.2 differ from 0.3.
    low, high = (f.reduce(own, initial=np.nan) for f in (np.fmin, np.fmax))
    varying = high - low > 1e-15 * np.maximum(np.abs(low), np.abs(high))
    for k in np.flatnonzero(~varying).tolist():
        columns.decide(positions[k], "aside", "constant")
    if method != "mca" and not varying.any():
        raise columns.refusal("no column of numbers varies from one row to another")
    _summaries(columns, positions, own)
    for k in np.flatnonzero(low > 1e6).tolist():
        known = own[~np.isnan(own[:, k]), k]
        plain = columns.decided[positions[k]].reason == "numbers"
        if plain and not (known % 1).any() and look_like_codes(known):
            columns.decide(positions[k], "active", "maybe-identifier")
    return values if varying.all() else values[:, varying]


def _summaries(
    columns: Columns, positions: list[int], values: Floats, *, with_asked: bool = False
) -> None:
    """`with_asked` lets a summary cover the columns that the user made supplementary."""
    decided = (columns.decided[j] for j in positions)
    active = [
        k
        for k, d in enumerate(decided)
        if d.role == "active" or (with_asked and d.reason == "asked")
    ]
    names = [columns.words[positions[k]] for k in active]
    shaping = values if len(active) == len(positions) else values[:, active]
    for k, reason in summary_columns(shaping, names).items():
        if columns.decided[positions[active[k]]].reason != "asked":
            columns.decide(positions[active[k]], "supplementary", reason)


def sort_counts(
    columns: Columns,
    positions: list[int],
    values: Floats,
    rows: dict[int, Decision],
    labels: list[str],
) -> Floats:
    """Set aside a contingency table's margins, and the rows and columns that count nothing.

    An empty cell counts nothing, as in a pivot table.
    """
    grid = columns.grid
    values = np.nan_to_num(values)
    roles = np.array([rows[i].role if i in rows else "active" for i in range(len(values))])
    _summaries(columns, positions, values[roles == "active"])
    if any(columns.decided[j].reason == "asked" for j in positions):
        _summaries(columns, positions, values[roles == "active"], with_asked=True)
    for j, column in zip(positions, values.T, strict=True):
        decision = columns.decided[j]
        if decision.role == "supplementary" and decision.reason != "asked":
            columns.decide(j, "aside", decision.reason)
        elif len(negative := np.flatnonzero((column < 0) & (roles != "aside"))):
            cause = (
                f"--method ca: column '{decision.name}': {column[negative[0]]:g} is no count; "
                "correct it, or pass --ignore with the column's name"
            )
            raise UserError(Problem(grid.file, grid.lines[negative[0]], cause))
        elif not column[roles == "active"].any():
            columns.decide(j, "aside", "zeros")
    active = [columns.decided[j].role == "active" for j in positions]
    for i in np.flatnonzero(~values[:, active].any(axis=1) & (roles != "aside")).tolist():
        rows[i] = Decision(labels[i], "zeros", grid.lines[i])
    return values[:, [columns.decided[j].role != "aside" for j in positions]]
