"""Turns the rows below a file's header into columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ..errors import Problem, UserError
from . import limits
from .header import JUDGED_CELLS, Header, find_header
from .numbers import Cell, Numbers, is_missing, parse, read_any, read_plain, shown
from .sources import SAMPLE_ROWS, Row, Source

BLOCK_CELLS = 50_000
MIN_BLOCK_ROWS = 50
_UNTIDY = re.compile(r"[^\0!-~À-ÿ](?:(?<! )|(?<![^\0] )|(?![^\0 ]))")  # But a space between words.


@dataclass
class Column:
    """A column's cells, packed by blocks: five million separate strings would take 300 MB."""

    name: str
    named: bool
    blocks: list[str | NDArray[np.float64] | Sequence[Cell]] = field(default_factory=list)

    def extend(self, cells: Sequence[Cell]) -> None:
        try:
            self.blocks.append("\0".join(cells))  # type: ignore[arg-type]
        except TypeError:
            self.blocks.append(cells if str in set(map(type, cells)) else np.array(cells))

    def cells(self, blocks: int | None = None) -> list[Cell]:
        """All of them, or those of the first `blocks`."""
        cells: list[Cell] = []
        for block in self.blocks[:blocks]:
            if isinstance(block, str):
                cells += block.split("\0")
            else:
                cells += block.tolist() if isinstance(block, np.ndarray) else block
        return cells

    def texts(self) -> list[str]:
        """As they are shown. Most are so already."""
        cells = self.cells()
        if all(isinstance(block, str) and not _UNTIDY.search(block) for block in self.blocks):
            return cast(list[str], cells)
        return list(map(shown, cells))

    def numbers(self) -> Numbers:
        if all(isinstance(block, str) for block in self.blocks):
            return read_plain("\0".join(self.blocks)) or read_any(self.cells())  # type: ignore[arg-type]
        cells = self.cells()
        if all(isinstance(cell, float) or not cell for cell in cells):
            return Numbers(np.array([np.nan if cell == "" else cell for cell in cells]))
        return read_any(cells)


@dataclass(frozen=True)
class Grid:
    """The columns under the header. `header_line` is 0 when the file has no header."""

    file: str
    delimiter: str  # Empty for a workbook.
    columns: list[Column]
    lines: list[int]
    header_line: int
    notes: list[tuple[int, str]]  # What is not data, with its line.


def read_grid(
    file: str, source: Source, header_line: int | None, progress: Callable[[float], None]
) -> Grid:
    """Split `source` at its header: the row on `header_line`, or the one that looks like it."""
    sample = list(islice(source.rows, SAMPLE_ROWS + (header_line or 0)))
    if not sample:
        raise UserError(Problem(file, 0, "the file is empty"))
    header = find_header(file, sample, header_line)
    columns, notes = _columns(header.names), list(map(_note, header.skipped))
    limits.check_shape(file, source.length - max(header.line, 1), len(columns))

    lines: list[int] = []
    rows = _data_rows(file, chain(header.body, source.rows), header, notes)
    while block := list(islice(rows, max(MIN_BLOCK_ROWS, BLOCK_CELLS // len(columns)))):
        lines += (line for line, _ in block)
        for column, cells in zip(columns, zip(*(c for _, c in block), strict=True), strict=True):
            column.extend(cells)
        progress(len(lines) / (source.length + 1))
    if not lines:
        raise UserError(Problem(file, header.line, "no rows of numbers under this line"))
    return Grid(file, source.delimiter, columns, lines, header.line, notes)


def _note(row: Row) -> tuple[int, str]:
    return row[0], " ".join(filter(None, map(shown, row[1][:JUDGED_CELLS])))


def _columns(header: list[Cell]) -> list[Column]:
    """Columns with distinct names: V3 for a third without one, « note (2) » for a repeat."""
    columns = []
    uses: Counter[str] = Counter()
    for position, cell in enumerate(header, 1):
        name = base = shown(cell) or f"V{position}"
        while uses[name]:
            uses[base] += 1
            name = f"{base} ({uses[base]})"
        uses[name] = 1
        columns.append(Column(name, named=bool(shown(cell))))
    return columns


def _data_rows(
    file: str, rows: Iterator[Row], header: Header, notes: list[tuple[int, str]]
) -> Iterator[Row]:
    """Rows as wide as the header. Repeated headers, comments and footnotes go to `notes`."""
    width = len(header.names)
    for row in rows:
        line, cells = row
        comment = len(cells) != width and shown(cells[0]).startswith("#")
        if comment or cells in header.rows or (width > 2 and _is_remark(cells)):
            notes.append(_note(row))
        elif len(cells) == width:
            yield row
        else:
            # A separator inside a cell pushes the last one just outside. Farther is a margin.
            if len(cells) > width and (extra := shown(cells[width])):
                cause = (
                    f"{len(cells)} cells, but the header has {width}: '{extra[:60]}' has no "
                    "column; remove it, or quote a cell that holds the separator"
                )
                raise UserError(Problem(file, line, cause))
            if any(map(shown, cells[width:])):
                notes.append(_note((line, cells[width:])))
            yield line, (cells + [""] * width)[:width]


def _is_remark(cells: list[Cell]) -> bool:
    if len(cells) > 2 and cells[1] and cells[2]:  # Nearly every row: keep it quick.
        return False
    filled = [cell for cell in cells if cell != ""]
    return len(filled) == 1 and not is_missing(filled[0]) and not parse(filled[0])
