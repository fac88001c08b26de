"""What the command tells the terminal about the table that it read."""

from collections.abc import Iterator, Sequence

import numpy as np

from planches.tables import Table

_LISTED = 8
_REASONS = {
    "text": "text",
    "date": "dates",
    "constant": "constant",
    "empty": "no value",
    "ignored": "--ignore",
    "note": "not data",
    "summary": "summary of the rows above",
}


def some(items: Sequence[str], total: int | None = None) -> str:
    more = (len(items) if total is None else total) - _LISTED
    return ", ".join(items[:_LISTED]) + (f", and {more:,} more" if more > 0 else "")


def account(table: Table) -> Iterator[str]:
    """Lines that say what was taken as labels, what was set aside, and what is missing."""
    sheet = f", sheet '{table.sheet}'" if table.sheet else ""
    n, p = table.values.shape
    yield f"{table.file}{sheet}: {n:,} rows, {p:,} columns of numbers"
    if table.other_sheets:
        yield f"  other sheets, for --sheet: {some([repr(s) for s in table.other_sheets])}"
    if table.header_line:
        yield f"  column names: line {table.header_line} ({some(table.columns)})"
    else:
        yield "  column names: none, so V1, V2, ... (--header LINE changes this)"
    if table.labels is None:
        yield "  labels: none, so rows are numbered (--labels COL changes this)"
    else:
        yield f"  labels: column '{table.labels}' ({some(table.rows[:_LISTED], len(table.rows))})"
    columns = [f"'{column.name}' ({_REASONS[column.reason]})" for column in table.columns_aside]
    yield f"  columns set aside: {some(columns) or 'none'}"
    if table.rows_aside:
        rows = [
            f"{row.line} '{row.name[:40]}' ({_REASONS[row.reason]})" for row in table.rows_aside
        ]
        yield f"  lines set aside: {some(rows)}"
    holes = np.argwhere(np.isnan(table.values))
    cells = [f"line {table.lines[i]} '{table.columns[j]}'" for i, j in holes[:_LISTED]]
    yield f"  missing cells: {len(holes):,}" + (f" ({some(cells, len(holes))})" if cells else "")
