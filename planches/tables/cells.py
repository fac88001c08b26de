"""Settles the cells that cannot be read alone: 1,234, a code for a missing value, a slip."""

import re
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from ..errors import Problem, UserError
from .grid import Column, Grid
from .numbers import Numbers, is_abbreviation, parse, shown
from .words import plain

MAX_PROBLEMS = 10
_NINES = re.compile(r"-?(99+)(\.9+)?|-9")
_FAR = 3  # times the range of the other values
Floats = NDArray[np.float64]


def blank_codes(column: Column, numbers: Numbers, codes: Collection[str]) -> set[str]:
    """Make missing the `codes` that the user gave, and abbreviations among numbers.

    Returns those that were found.
    """
    found = set()
    for code in codes:
        if (number := parse(code)) and (cells := numbers.values == number.value).any():
            numbers.values[cells] = np.nan
            found.add(code)
    if numbers.unread and not np.isnan(numbers.values).all():
        typed, given = column.cells(), set(map(plain, codes))
        words = {shown(typed[i]) for i in numbers.unread}
        few = 2 * len(numbers.unread) <= len(typed)
        coded = {word for word in words if plain(word) in given or (few and is_abbreviation(word))}
        numbers.unread[:] = [i for i in numbers.unread if shown(typed[i]) not in coded]
        found |= coded
    return found


def refuse_unread(
    grid: Grid, numeric: Mapping[int, Numbers], skipped: Collection[int], first: int | None
) -> None:
    """Stop at words among numbers, outside the `skipped` rows. Column `first` may be labels."""
    problems: list[Problem] = []
    for j, numbers in numeric.items():
        rows = [i for i in numbers.unread if i not in skipped][: MAX_PROBLEMS - len(problems)]
        cells = grid.columns[j].cells() if rows else []
        for i in rows:
            cell, option = shown(cells[i])[:60], "--labels" if j == first else "--ignore"
            fault = "is not in the column's unit" if parse(cells[i]) else "is not a number"
            absent = "" if re.search(r"\d", cell) else f" --missing '{cell}' if it means no value,"
            fix = f"correct or empty the cell, or pass{absent}{' or' * bool(absent)} {option}"
            cause = f"column '{grid.columns[j].name}': '{cell}' {fault}"
            problems.append(
                Problem(grid.file, grid.lines[i], f"{cause}; {fix} with the column's name")
            )
    if problems:
        raise UserError(*sorted(problems))


def settle_marks(grid: Grid, numeric: Mapping[int, Numbers], decimal: str | None) -> None:
    """Read each 1,234 by the decimal mark of its column, else by that of the table."""
    everywhere = set().union(*(numbers.marks for numbers in numeric.values()))
    delimiter = grid.delimiter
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
                raise UserError(Problem(grid.file, grid.lines[rows[0]], cause))
            if mark not in marks:
                numbers.values[rows] = np.round(1000 * numbers.values[rows])


def blank_sentinels(grid: Grid, numeric: Mapping[int, Numbers]) -> set[str]:
    """Make missing the numbers such as −999 that only stand for no value, and return them.

    One that could be a measurement is refused.
    """
    columns = {j: numbers.values for j, numbers in numeric.items()}
    found = set()
    while suspects := _sentinels(columns):
        for value, places in suspects.items():
            if not (value < -9 or (value > 99 and len(places) > 1)):
                raise UserError(*_doubts(grid, columns, value, places))
            for column in columns.values():
                if value in (np.fmin.reduce(column), np.fmax.reduce(column)) and (
                    _gap(column, value) > 1 or (column == value).mean() > 0.5
                ):
                    column[column == value] = np.nan
            found.add(f"{value:g}")
    return found


def _sentinels(columns: Mapping[int, Floats]) -> dict[float, list[int]]:
    """Each suspect value, with the columns in which it stands far from all the others."""
    found: dict[float, list[int]] = {}
    minus_one = []
    for j, column in columns.items():
        low, high = float(np.fmin.reduce(column)), float(np.fmax.reduce(column))
        for value in (low, high):
            if abs(value) < 9 or not _NINES.fullmatch(f"{value:.15g}"):
                continue
            # One 99 is no surprise in a table of counts, as it is among marks.
            striking = value != 99 or (column == value).sum() > 1 or _all_small(columns)
            if striking and _gap(column, value) > _FAR:
                found.setdefault(value, []).append(j)
        if low == -1 and column[column > -1].min(initial=np.inf) >= 3:
            minus_one.append(j)
    if len(minus_one) > 2 and 2 * len(minus_one) > len(columns):
        found[-1] = minus_one
    return found


def _all_small(columns: Mapping[int, Floats]) -> bool:
    return not any(((column > 20) & (column != 99)).any() for column in columns.values())


def _gap(column: Floats, value: float) -> float:
    """How far `value` is from the other values, in units of their range. 0 if they are too few."""
    others = column[(column != value) & ~np.isnan(column)]
    if len(others) < 3:
        return 0
    # Three close values say little of a column's range, so their size counts as well.
    reach = max(np.ptp(others), np.abs(others).max() * (1 if len(others) < 10 else 0.25))
    return float(np.abs(others - value).min() / reach) if reach else 0


def _doubts(
    grid: Grid, columns: Mapping[int, Floats], value: float, places: list[int]
) -> list[Problem]:
    cells = sorted((i, j) for j in places for i in np.flatnonzero(columns[j] == value))
    return [
        Problem(
            grid.file,
            grid.lines[i],
            f"column '{name}': {value:g} is far from the other values; pass --missing={value:g} "
            f"if it means no value, or --active '{name}' if it was measured",
        )
        for i, j in cells[:MAX_PROBLEMS]
        for name in [grid.columns[j].name]
    ]
