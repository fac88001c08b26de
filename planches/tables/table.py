"""From columns of cells to a table of numbers, with an account of what was left out."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import Problem, UserError, unknown
from .grid import Column, Grid, read_grid, shown
from .labels import are_dates, are_identifiers, plain
from .numbers import Numbers, parse
from .sources import open_source
from .summaries import closing_rows, opening_rows

Reason = Literal["text", "date", "constant", "empty", "ignored", "note", "summary"]
MAX_PROBLEMS = 10


@dataclass(frozen=True)
class Aside:
    """A column, or the row on `line`, that is not among the table's numbers."""

    name: str
    reason: Reason
    line: int = 0


@dataclass(frozen=True)
class Table:
    """The numbers of a file, and how they were found."""

    file: str
    rows: list[str]  # Labels as typed, which may repeat; "1", "2"… without a label column.
    columns: list[str]  # Distinct.
    values: NDArray[np.float64]  # rows × columns, NaN where a cell is missing.
    texts: dict[str, list[str]]  # The other text columns, by name.
    labels: str | None  # The column that gave `rows`.
    lines: list[int]  # Where each row stands in the file.
    header_line: int  # 0 when the file has no header.
    columns_aside: list[Aside]
    rows_aside: list[Aside]
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()


def read_table(
    path: str | PathLike[str],
    *,
    labels: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    ignore: Collection[str] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Table:
    """Read a CSV, TSV, xlsx or ods file, or raise `UserError`.

    `labels` names the column of row labels, or is "none". `decimal`, "," or ".", settles numbers
    such as 1,234. `header` is the line of the column names, or 0. `ignore` names columns to skip.
    """
    file = str(path)
    source = open_source(Path(path), sheet)
    grid = read_grid(file, source, header, lambda share: progress(share / 2))
    names = [column.name for column in grid.columns]
    ignored = {find_column(file, names, name, "--ignore") for name in ignore}
    read: dict[int, Numbers] = {}
    for j, column in enumerate(grid.columns):
        if j not in ignored:
            read[j] = column.numbers()
        if j % (1 + len(names) // 50) == 0:
            progress((1 + j / len(names)) / 2)
    label = _label_column(file, grid, read, labels)

    aside: list[Aside] = []
    texts: dict[str, list[str]] = {}
    numeric: dict[int, Numbers] = {}
    for j, column in enumerate(grid.columns):
        if j == label:
            continue
        if j in ignored:
            aside.append(Aside(column.name, "ignored"))
        elif _is_text(read[j]):
            aside.append(Aside(column.name, "text"))
            texts[column.name] = list(map(shown, column.cells()))
        elif are_dates(column.name, read[j].values):
            aside.append(Aside(column.name, "date"))
        elif not _is_empty(read[j]):
            numeric[j] = read[j]
        elif column.named:
            aside.append(Aside(column.name, "empty"))
    if not numeric:
        raise UserError(Problem(file, 0, "no column of numbers was found"))
    _refuse_unread(file, grid, numeric, first=min(read) if label is None else None)
    _settle_marks(file, grid, numeric, decimal, source.delimiter)

    values = np.array([numbers.values for numbers in numeric.values()]).T
    rows = [""] * len(values) if label is None else list(map(shown, grid.columns[label].cells()))
    dropped: dict[int, Reason] = {int(i): "empty" for i in np.flatnonzero(np.isnan(values).all(1))}
    dropped |= dict.fromkeys(opening_rows(rows), "note")
    dropped |= dict.fromkeys(closing_rows(rows, values), "summary")
    kept = [i for i in range(len(rows)) if i not in dropped]
    values = values[kept] if dropped else values
    varying = _varies(values)
    if not varying.any():
        raise UserError(Problem(file, 0, "no column of numbers varies from one row to another"))
    used = [names[j] for j in numeric]
    aside += [Aside(used[j], "constant") for j in np.flatnonzero(~varying)]
    rows_aside = [Aside(text, "note", line) for line, text in grid.notes]
    rows_aside += [Aside(rows[i], reason, grid.lines[i]) for i, reason in dropped.items()]
    return Table(
        file=file,
        rows=[rows[i] or str(number) for number, i in enumerate(kept, 1)],
        columns=[used[j] for j in np.flatnonzero(varying)],
        values=np.ascontiguousarray(values if varying.all() else values[:, varying]),
        texts={name: [cells[i] for i in kept] for name, cells in texts.items()},
        labels=None if label is None else names[label],
        lines=[grid.lines[i] for i in kept],
        header_line=grid.header_line,
        columns_aside=aside,
        rows_aside=sorted(rows_aside, key=lambda row: row.line),
        sheet=source.sheet,
        other_sheets=source.other_sheets,
    )


def find_column(file: str, names: list[str], name: str, option: str) -> int:
    """The position of the column that `option` names, whatever its case and accents."""
    forms: list[Callable[[str], str]] = [str, plain]
    for form in forms:
        wanted = form(shown(name))
        found = [j for j, other in enumerate(names) if form(other) == wanted]
        if len(found) == 1:
            return found[0]
    raise UserError(Problem(file, 0, f"{option}: {unknown('column', name, names)}"))


def _is_text(numbers: Numbers) -> bool:
    return len(numbers.unread) > int(np.count_nonzero(~np.isnan(numbers.values)))


def _is_empty(numbers: Numbers) -> bool:
    return not numbers.unread and bool(np.isnan(numbers.values).all())


def _label_column(file: str, grid: Grid, read: dict[int, Numbers], name: str | None) -> int | None:
    names = [column.name for column in grid.columns]
    if name == "none" and name not in names:
        return None
    if name is not None:
        return find_column(file, names, name, "--labels")
    first = next((j for j, numbers in read.items() if not _is_empty(numbers)), None)
    if first is None or _is_text(read[first]) or _identifies(grid, first, read[first]):
        return first
    return next((j for j in read if _is_text(read[j]) and _is_distinct(grid.columns[j])), None)


def _identifies(grid: Grid, position: int, numbers: Numbers) -> bool:
    column = grid.columns[position]
    known = np.flatnonzero(~np.isnan(numbers.values))
    cells = column.cells()
    # Only under a header does the lack of a name tell anything.
    name = column.name if column.named or not grid.header_line else ""
    values = numbers.values[known]
    if (values != np.round(values)).any():
        return are_dates(name, values)
    return are_dates(name, values) or are_identifiers(
        name, [shown(cells[i]) for i in known], values
    )


def _is_distinct(column: Column) -> bool:
    cells = column.cells()
    return len(set(cells) - {""}) == len(cells)


def _refuse_unread(file: str, grid: Grid, numeric: dict[int, Numbers], first: int | None) -> None:
    """Stop at words among numbers. Column `first` may have been meant as labels."""
    problems: list[Problem] = []
    for j, numbers in numeric.items():
        if not numbers.unread or len(problems) >= MAX_PROBLEMS:
            continue
        name, cells = grid.columns[j].name, grid.columns[j].cells()
        option = "--labels" if j == first else "--ignore"
        for i in numbers.unread[: MAX_PROBLEMS - len(problems)]:
            fault = "is not in the column's unit" if parse(cells[i]) else "is not a number"
            cause = f"column '{name}': '{shown(cells[i])[:60]}' {fault}"
            fix = f"correct or empty the cell, or pass {option} with the column's name"
            problems.append(Problem(file, grid.lines[i], f"{cause}; {fix}"))
    if problems:
        raise UserError(*sorted(problems))


def _settle_marks(
    file: str, grid: Grid, numeric: dict[int, Numbers], decimal: str | None, delimiter: str
) -> None:
    """Read each 1,234 by the decimal mark of its column, else by that of the table."""
    everywhere = set().union(*(numbers.marks for numbers in numeric.values()))
    for j, numbers in numeric.items():
        for mark, rows in numbers.doubtful.items():
            marks = {decimal} if decimal else numbers.marks or everywhere
            if mark == "." and not (decimal or numbers.marks):
                # Points group digits only where commas are decimal, and leave small numbers bare.
                throughout = len(rows) == np.count_nonzero(~np.isnan(numbers.values))
                if not marks and (delimiter in (",", " ") or (throughout and delimiter != ";")):
                    marks = {"."}
            if len(marks) != 1:
                cell, value = shown(grid.columns[j].cells()[rows[0]]), numbers.values[rows[0]]
                other = "." if mark == "," else ","
                cause = (
                    f"column '{grid.columns[j].name}': '{cell}' is ambiguous; pass --decimal "
                    f"'{mark}' to read it as {value:g}, or --decimal '{other}' for {1000 * value:g}"
                )
                raise UserError(Problem(file, grid.lines[rows[0]], cause))
            if mark not in marks:
                numbers.values[rows] = np.round(1000 * numbers.values[rows])


def _varies(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which columns differ by more than rounding, which makes 0.1 + 0.2 differ from 0.3."""
    low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    return np.asarray(high - low > 1e-15 * np.maximum(np.abs(low), np.abs(high)))
