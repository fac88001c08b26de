"""A file's table of numbers, with an account of every row and column."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .decisions import Choices, Decision, Role
from .grid import read_grid
from .numbers import Numbers
from .roles import asked_columns, decide_roles
from .sources import open_source


@dataclass(frozen=True)
class Table:
    """The numbers of a file, and how they were found."""

    file: str
    rows: list[str]  # Labels as typed, which may repeat; for a row without one, its line.
    columns: list[str]  # Distinct. The active ones and the supplementary ones.
    values: NDArray[np.float64]  # rows × columns, NaN where a cell is missing.
    texts: dict[str, list[str]]  # The text columns other than labels, by name.
    lines: list[int]  # Where each row stands in the file.
    header_line: int  # 0 when the file has no header.
    column_roles: list[Decision]  # One for each column of the file.
    row_roles: list[Decision]  # One for each line that is not a plain individual.
    missing_codes: list[str]  # What was read as missing, beyond the usual marks.
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()

    def named(self, role: Role) -> list[str]:
        """The columns that have this role."""
        return [column.name for column in self.column_roles if column.role == role]

    @property
    def labels(self) -> str | None:
        """The column that gave `rows`, or two as in « Nom + Prénom »."""
        return " + ".join(self.named("labels")) or None

    @property
    def columns_aside(self) -> list[Decision]:
        """Those that are neither among `columns` nor labels."""
        return [column for column in self.column_roles if column.role in ("group", "aside")]

    @property
    def rows_aside(self) -> list[Decision]:
        return [row for row in self.row_roles if row.role == "aside"]

    def active(self) -> "Table":
        """Without its supplementary columns, such as a mean of the others."""
        extra = set(self.named("supplementary"))
        kept = [j for j, name in enumerate(self.columns) if name not in extra]
        return replace(self, columns=[self.columns[j] for j in kept], values=self.values[:, kept])


def read_table(
    path: str | PathLike[str],
    *,
    labels: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    ignore: Collection[str] = (),
    active: Collection[str] = (),
    supplementary: Collection[str] = (),
    response: str | None = None,
    ignore_rows: Collection[str] = (),
    keep_rows: Collection[str] = (),
    missing: Collection[str] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Table:
    """Read a CSV, TSV, xlsx or ods file, or raise `UserError`.

    The arguments are the options of `planches analyse`, and overrule what would be guessed.
    """
    choices = Choices(
        labels, decimal, ignore, active, supplementary, response, ignore_rows, keep_rows, missing
    )
    source = open_source(Path(path), sheet)
    grid = read_grid(str(path), source, header, lambda share: progress(share / 2))
    asked, count = asked_columns(grid, choices), len(grid.columns)
    read: dict[int, Numbers] = {}
    for j, column in enumerate(grid.columns):
        if asked.get(j) != "--ignore":
            read[j] = column.numbers()
        if j % (1 + count // 50) == 0:
            progress((1 + j / count) / 2)
    roles = decide_roles(grid, read, asked, choices)
    lines = [grid.lines[i] for i in roles.individuals]
    notes = [Decision(text, "note", line) for line, text in grid.notes]
    return Table(
        file=grid.file,
        rows=[label or str(line) for label, line in zip(roles.labels, lines, strict=True)],
        columns=[c.name for c in roles.columns if c.role in ("active", "supplementary")],
        values=roles.values,
        texts=roles.texts,
        lines=lines,
        header_line=grid.header_line,
        column_roles=roles.columns,
        row_roles=sorted(notes + roles.rows, key=lambda row: row.line),
        missing_codes=roles.missing_codes,
        sheet=source.sheet,
        other_sheets=source.other_sheets,
    )
