"""What the command tells the terminal about the table that it read."""

import shlex
from collections.abc import Iterator, Sequence

import numpy as np

from planches.tables import Decision, Table
from planches.tables.decisions import Reason
from planches.tables.sources import UNCOMPUTED

_LISTED = 8
_MOST_DECISIONS = 30
_REASONS: dict[Reason, str] = {
    "sum": "sum",
    "mean": "mean",
    "median": "median",
    "spread": "spread",
    "min": "minimum",
    "max": "maximum",
    "count": "count",
    "quartile": "quartile",
    "asked": "as asked",
    "ignored": "as asked",
    "empty": "no value",
    "zeros": "counts nothing",
    "measured": "numbers of many values, which an MCA cannot take as answers",
    "weightless": "its weight is 0",
    "numbers": "numbers",
    "durations": "in seconds; 10:30 is 10 min 30 s",
    "maybe-identifier": "holds long numbers that all differ and begin alike",
    "weighted": "a weighted mean or total of other columns",
    "rank": "a rank",
    "names": "tells the rows apart",
    "identifier": "identifiers",
    "repeats": "its values repeat",
    "coded": "codes that repeat",
    "text": "text",
    "date": "dates or times",
    "constant": "constant",
    "sparse": "mostly empty",
    "uncomputed": f"no value; {UNCOMPUTED}",
    "note": "not data",
    "stray": "no name, and mostly empty",
    "scale": "full marks or coefficients",
    "maybe-scale": "holds round numbers above all the others",
    "named": "named as a summary",
}


def some(items: Sequence[str], total: int | None = None, most: int = _LISTED) -> str:
    more = (len(items) if total is None else total) - most
    return ", ".join(items[:most]) + (f", and {more:,} more" if more > 0 else "")


def why(decision: Decision) -> str:
    if not decision.is_summary:
        return _REASONS[decision.reason]
    of = "the other rows" if decision.line else "other columns"
    if decision.span:
        of = "rows from line {} to {}".format(*decision.span)
    return f"{_REASONS[decision.reason]} of {of}"


def _reasoned(heading: str, decisions: Sequence[Decision], undo: str = "") -> Iterator[str]:
    """Nothing if there are no `decisions`. `undo` is shown if one of them is a guess."""
    items = [f"{d.line or ''} '{d.name[:40]}' ({why(d)})".lstrip() for d in decisions]
    facts = ("asked", "ignored", "empty", "uncomputed", "constant", "text", "note", "repeats")
    guessed = undo and any(decision.reason not in facts for decision in decisions)
    if items:
        yield f"  {heading}: {some(items, most=_MOST_DECISIONS)}" + f"; {undo}" * bool(guessed)


def account(table: Table) -> Iterator[str]:
    """Lines that give the role of the rows and columns, with the reasons, and what is missing."""
    sheet = f", sheet '{table.sheet}'" if table.sheet else ""
    n, p = table.values.shape
    questions = table.named("question")
    size = {
        "pca": f"{p:,} columns of numbers",
        "ca": f"{p:,} columns of counts (an empty cell counts 0), for a correspondence analysis",
        "mca": f"{len(questions):,} questions, for a multiple correspondence analysis",
    }
    yield f"{table.file}{sheet}: {n:,} rows, {size[table.method]}"
    if table.other_sheets:
        yield f"  other sheets, for --sheet: {some([repr(s) for s in table.other_sheets])}"
    if table.header_line:
        yield f"  column names: line {table.header_line} ({some(questions or table.columns)})"
    else:
        yield "  column names: none, so V1, V2, ... (--header LINE changes this)"
    yield from roles(table)
    holes = np.argwhere(np.isnan(table.values))
    cells = [f"line {table.lines[i]} '{table.columns[j]}'" for i, j in holes[:_LISTED]]
    if questions:
        blanks = sum(table.texts[name].count("") for name in questions)
        yield f"  missing answers: {blanks:,}" + ", each the level NA of its question" * bool(
            blanks
        )
    elif table.method == "pca":
        yield f"  missing cells: {len(holes):,}" + (
            f" ({some(cells, len(holes))})" if cells else ""
        )
    if table.missing_codes:
        yield f"  read as missing: {some([repr(code) for code in table.missing_codes])}"
    yield from _doubts(table)


def roles(table: Table) -> Iterator[str]:
    if not table.file:  # An array has the roles that it was given.
        return
    if table.labels is None:
        yield "  labels: none, so rows have their line numbers (--labels COL changes this)"
    else:
        yield f"  labels: column '{table.labels}' ({some(table.rows[:_LISTED], len(table.rows))})"
    columns, undo = table.column_roles, "--active COL overrules"
    yield from _reasoned("durations", [c for c in columns if c.reason == "durations"])
    yield from _reasoned("weights", [c for c in columns if c.role == "weights"])
    yield from _reasoned("groups", [c for c in columns if c.role == "group"], undo)
    yield from _reasoned("supplementary", [c for c in columns if c.role == "supplementary"], undo)
    yield from _reasoned("columns set aside", [c for c in columns if c.role == "aside"], undo)
    yield from _reasoned("lines set aside", table.rows_aside, "--keep-row LABEL overrules")
    rows = [row for row in table.row_roles if row.reason != "maybe-scale"]
    yield from _reasoned("supplementary lines", [r for r in rows if r.role == "supplementary"])
    yield from _reasoned("lines kept", [r for r in rows if r.role == "active"])


def _doubts(table: Table) -> Iterator[str]:
    """What the numbers cannot settle, and was left in."""
    for row in (row for row in table.row_roles if row.reason == "maybe-scale"):
        yield (
            f"  check: line {row.line} '{row.name}' {why(row)}; if these are full marks, "
            f"pass --ignore-row {shlex.quote(row.name)}"
        )
    for column in [c for c in table.column_roles if c.reason == "maybe-identifier"][:_LISTED]:
        yield (
            f"  check: column '{column.name}' {why(column)}; if these are identifiers, "
            f"pass --ignore {shlex.quote(column.name)}"
        )
