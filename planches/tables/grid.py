"""Finds the header among a file's rows, and turns the rows below it into columns."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from statistics import median_high

import numpy as np
from numpy.typing import NDArray

from ..errors import Problem, UserError
from . import limits
from .numbers import Cell, Numbers, is_missing, is_number, parse, read_any, read_plain
from .sources import SAMPLE_ROWS, Row, Source

BLOCK_CELLS = 50_000
MIN_BLOCK_ROWS = 50
JUDGED_CELLS = 200  # The start of a row tells a header from data.


def shown(cell: Cell) -> str:
    """A cell as its author sees it, on one line."""
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", " ".join(cell.split()).strip("\ufeff\u200b"))
    return f"{cell:.15g}"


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

    def cells(self) -> list[Cell]:
        cells: list[Cell] = []
        for block in self.blocks:
            if isinstance(block, str):
                cells += block.split("\0")
            else:
                cells += block.tolist() if isinstance(block, np.ndarray) else block
        return cells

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

    columns: list[Column]
    lines: list[int]
    header_line: int
    notes: list[tuple[int, str]]  # Lines that are not data, with their text.


def read_grid(
    file: str, source: Source, header_line: int | None, progress: Callable[[float], None]
) -> Grid:
    """Split `source` at its header: the row on `header_line`, or the one that looks like it."""
    sample = list(islice(source.rows, SAMPLE_ROWS + (header_line or 0)))
    if not sample:
        raise UserError(Problem(file, 0, "the file is empty"))
    if header_line is None:
        start = _first_row(sample)
        headed = _is_header(sample[start][1], sample[start + 1 :])
    else:
        start = next((i for i, (line, _) in enumerate(sample) if line >= header_line), -1)
        headed = header_line > 0
        if headed and sample[start][0] != header_line:
            raise UserError(Problem(file, header_line, "--header names a line that is empty"))
    notes = [_note(row) for row in sample[:start]]
    nameless: Row = (0, [""] * max(len(cells) for _, cells in sample))
    line, header = sample[start] if headed else nameless
    body = sample[start + headed :]
    if len(body) > 2 and _is_wording(body[0][1], body[1:]):  # Units, under the names.
        notes.append(_note(body.pop(0)))
    # R writes no name above its row names.
    if body and all(len(c) == len(header) + 1 for _, c in body) and any(c[-1] for _, c in body):
        header = ["", *header]
    limits.check_shape(file, source.length - max(line, 1), len(header))

    columns = _columns(header)
    lines: list[int] = []
    rows = _data_rows(file, chain(body, source.rows), header, notes)
    while block := list(islice(rows, max(MIN_BLOCK_ROWS, BLOCK_CELLS // len(header)))):
        lines += (line for line, _ in block)
        for column, cells in zip(columns, zip(*(c for _, c in block), strict=True), strict=True):
            column.extend(cells)
        progress(len(lines) / (source.length + 1))
    if not lines:
        raise UserError(Problem(file, line, "no rows of numbers under this line"))
    return Grid(columns, lines, line, notes)


def _note(row: Row) -> tuple[int, str]:
    return row[0], " ".join(filter(None, map(shown, row[1][:JUDGED_CELLS])))


def _filled(cells: Sequence[Cell]) -> list[int]:
    return [j for j, cell in enumerate(cells[:JUDGED_CELLS]) if shown(cell)]


def _first_row(sample: list[Row]) -> int:
    """The index of the table's first row, past titles, comments and names of column groups."""
    counts = [len(_filled(cells)) for _, cells in sample]
    usual = median_high(counts)
    for i, (line, cells) in enumerate(sample[:-1]):
        next_line, below = sample[i + 1]
        narrow = 2 * counts[i] <= usual or 2 * len(cells) <= len(below)
        # A header may leave its corner empty, so one cell fewer proves nothing.
        needed = counts[i + 1] - (not shown(cells[0]))
        apart = counts[i] < needed or next_line > line + 1
        above_names = apart and not any(map(is_number, below[:JUDGED_CELLS]))
        comment = shown(cells[0]).startswith("#") and len(cells) != len(below)
        if not (narrow or comment or (above_names and _is_wording(below, sample[i + 2 :]))):
            return i
    return 0


def _numeric_positions(rows: list[Row]) -> list[int]:
    votes: Counter[int] = Counter()
    for _, cells in rows[:10]:
        for j, cell in enumerate(cells[:JUDGED_CELLS]):
            votes[j] += 0 if is_missing(cell) else 1 if parse(cell) else -1
    return [j for j, vote in votes.items() if vote > 0]


def _is_wording(cells: list[Cell], below: list[Row]) -> bool:
    """Whether this row has words, and no number, in the columns that hold numbers below it."""
    tops = [cells[j] for j in _numeric_positions(below) if j < len(cells)]
    words = [cell for cell in tops if not is_missing(cell)]
    return len(words) > 1 and not any(parse(word) or shown(word)[:1].isdigit() for word in words)


def _is_header(cells: list[Cell], below: list[Row]) -> bool:
    """Whether the table's first row names the columns. Names may be years or wavelengths."""
    positions = _numeric_positions(below)

    def known(row: list[Cell]) -> list[Cell]:
        return [row[j] for j in positions if j < len(row) and not is_missing(row[j])]

    tops = known(cells)
    if not (tops and all(map(is_number, tops)) and shown(cells[0])):
        return True
    return _series(tops) not in (None, _series(known(below[0][1])))


def _series(cells: list[Cell]) -> str | None:
    """The kind of sequence that these numbers form, if it is unlikely in a row of data."""
    numbers = [number.value for number in map(parse, cells) if number]
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    if not steps or not (min(steps) > 0 or max(steps) < 0):
        return None
    if all(number.is_integer() and 1800 <= number <= 2100 for number in numbers):
        return "years"
    if len(steps) == 1 and (len(numbers) > 3 or numbers[0] in (0, 1)):
        return "regular"
    return "ordered" if len(numbers) > 7 else None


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
    file: str, rows: Iterator[Row], header: list[Cell], notes: list[tuple[int, str]]
) -> Iterator[Row]:
    """Rows as wide as the header. Repeated headers, comments and footnotes go to `notes`."""
    width = len(header)
    for row in rows:
        line, cells = row
        if len(cells) != width and shown(cells[0]).startswith("#"):
            notes.append(_note(row))
        elif len(cells) > width and any(map(shown, cells[width:])):
            cause = f"{len(cells)} cells, but the header has {width}"
            raise UserError(Problem(file, line, f"{cause}; quote a cell that holds the separator"))
        elif cells == header or (width > 2 and _is_remark(cells)):
            notes.append(_note(row))
        else:
            yield row if len(cells) == width else (line, (cells + [""] * width)[:width])


def _is_remark(cells: list[Cell]) -> bool:
    if len(cells) > 2 and cells[1] and cells[2]:  # Nearly every row: keep it quick.
        return False
    filled = [cell for cell in cells if cell != ""]
    return len(filled) == 1 and not is_missing(filled[0]) and not parse(filled[0])
