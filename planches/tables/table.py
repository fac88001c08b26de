"""A file's table of numbers, with an account of every row and column."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from . import frames
from .decisions import Choices, Decision, Method, Role
from .frames import Frame
from .grid import read_grid
from .numbers import Numbers
from .roles import asked_columns, decide_roles
from .sources import open_source


@dataclass(frozen=True)
class Rows:
    rows: list[str]  # Labels as typed, which may repeat; for a row without one, its line.
    lines: list[int]  # Where each row stands in the file.
    values: NDArray[np.float64]  # rows × columns, NaN where a cell is missing.
    texts: dict[str, list[str]]  # The text columns other than labels, by name.


@dataclass(frozen=True)
class Table(Rows):
    """The individuals of a file, and how they were found."""

    file: str
    method: Method  # The analysis that it was read for.
    columns: list[str]  # Distinct. Those of numbers, active or supplementary.
    weights: NDArray[np.float64] | None
    extra: Rows  # The supplementary rows.
    header_line: int  # 0 when the file has no header.
    column_roles: list[Decision]  # One for each column of the file.
    row_roles: list[Decision]  # One for each line that is not a plain individual.
    missing_codes: list[str]  # What was read as missing, beyond the usual marks.
    named_rows: bool  # Otherwise they are only numbered.
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()
    delimiter: str = ""  # Those of a text file.
    encoding: str = ""
    options: Mapping[str, object] = field(default_factory=dict)  # The call that reads it again.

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
        rows = replace(self.extra, values=self.extra.values[:, kept])
        names = [self.columns[j] for j in kept]
        return replace(self, columns=names, values=self.values[:, kept], extra=rows)


class Options(TypedDict, total=False):
    """Those of `planches analyse` on reading a table. They overrule what would be guessed."""

    labels: str | None
    decimal: str | None
    ignore: Collection[str]
    active: Collection[str]
    supplementary: Collection[str]
    response: str | None
    ignore_rows: Collection[str]
    keep_rows: Collection[str]
    missing: Collection[str]
    method: Method | None
    weights: str | None
    qualitative: Collection[str]
    supplementary_rows: Collection[str]


def read_table(
    path: str | PathLike[str] | Frame,
    *,
    sheet: str | None = None,
    header: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
    **options: Unpack[Options],
) -> Table:
    """Read a CSV, TSV, xlsx or ods file, or a pandas or polars DataFrame, or raise `UserError`."""
    choices, asked_header = Choices(**options), header
    if isinstance(path, str | PathLike):
        file, source = str(path), open_source(Path(path), sheet)
    else:
        file, source, header = frames.NAME, frames.frame_source(path), 1
    grid = read_grid(file, source, header, lambda share: progress(share / 2))
    asked, count = asked_columns(grid, choices), len(grid.columns)
    read: dict[int, Numbers] = {}
    for j, column in enumerate(grid.columns):
        if asked.get(j) != "--ignore":
            read[j] = column.numbers()
        if j % (1 + count // 50) == 0:
            progress((1 + j / count) / 2)
    roles = decide_roles(grid, read, asked, choices)
    notes = [Decision(text, "note", line) for line, text in grid.notes]

    def take(rows: list[int]) -> Rows:
        every = len(rows) == len(grid.lines)
        return Rows(
            rows=[roles.labels[i] or str(grid.lines[i]) for i in rows],
            lines=[grid.lines[i] for i in rows],
            values=np.ascontiguousarray(roles.values if every else roles.values[rows]),
            texts={
                k: cells if every else [cells[i] for i in rows] for k, cells in roles.texts.items()
            },
        )

    return Table(
        **vars(take(roles.individuals)),
        file=file,
        method=roles.method,
        columns=[c.name for c in roles.columns if c.role in ("active", "supplementary")],
        weights=None if roles.weights is None else roles.weights[roles.individuals],
        extra=take(roles.supplementary),
        header_line=grid.header_line,
        column_roles=roles.columns,
        row_roles=sorted(notes + roles.rows, key=lambda row: row.line),
        missing_codes=roles.missing_codes,
        named_rows=any(column.role == "labels" for column in roles.columns),
        sheet=source.sheet,
        other_sheets=source.other_sheets,
        delimiter=source.delimiter,
        encoding=source.encoding,
        options={"sheet": source.sheet, "header": asked_header, **choices.as_options()},
    )
