"""A table as R's `read.csv` would see it: its own file, if that gives the same cells, or a copy.

planches reads far more than plain CSV. Rather than list what R cannot, the file is read again by
R's simpler rules, and compared with the table.
"""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..text import as_text
from .decisions import Role
from .numbers import read_plain, shown
from .table import Table

_BLOCK_CELLS = 200_000
_FIRST_LINES = 5  # from which R counts the columns
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_OF_NUMBERS = b"0123456789+-.,eE \0"
_ROLES: tuple[Role, ...] = ("active", "supplementary", "weights", "question", "group")


@dataclass(frozen=True)
class Layout:
    """How to read a text file, and where the table stands in what is read. Places start at 0."""

    delimiter: str
    decimal: str
    encoding: str  # Python's name for it; empty for ASCII
    skip: int  # lines
    header: bool  # whether the first line read gives the table's own names
    records: int | None  # how many to read, if others follow
    blank_lines: bool
    rows: list[int]  # the individuals, then the supplementary rows
    columns: list[int]  # those of `used`
    labels: list[int]
    no_number: list[str]  # what stands for a missing cell, among numbers
    no_text: list[str]  # and among texts


def used(table: Table) -> list[str]:
    """The columns that take part, by role: those of numbers come first."""
    return [name for role in _ROLES for name in table.named(role)]


def _numbers(table: Table) -> NDArray[np.float64]:
    """Those of the `used` columns, for the individuals and then the supplementary rows."""
    places = {name: j for j, name in enumerate(table.columns)}
    order = [places[name] for name in (*table.named("active"), *table.named("supplementary"))]
    values = np.vstack([table.values, table.extra.values])[:, order]
    if table.weights is None:
        return values
    return np.column_stack([values, np.r_[table.weights, np.full(len(table.extra.rows), np.nan)]])


def _texts(table: Table) -> list[list[str]]:
    names = [*table.named("question"), *table.named("group")]
    return [table.texts[name] + table.extra.texts[name] for name in names]


def copy_of(table: Table) -> str:
    """The labels and the `used` columns, as plain CSV."""
    numbers = (["" if x != x else repr(x) for x in row.tolist()] for row in _numbers(table))
    rows = zip(table.rows + table.extra.rows, numbers, *_texts(table), strict=True)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["", *used(table)])
    writer.writerows([label, *own, *texts] for label, own, *texts in rows)
    return text.getvalue()


def copy_layout(table: Table) -> Layout:
    rows, columns = range(len(table.rows) + len(table.extra.rows)), range(1, len(used(table)) + 1)
    return Layout(",", ".", "utf-8", 0, True, None, False, [*rows], [*columns], [0], [], [""])


class _Unlike(Exception):
    """R would not read what planches did."""


def own_layout(table: Table) -> Layout | None:
    """That of the table's file. None for a workbook, and for a text file that is not plain."""
    path = Path(table.file)
    # A pipe can be read only once.
    if table.encoding and path.is_file():
        with suppress(_Unlike, OSError, csv.Error):
            return _layout(table, path.read_bytes())
    return None


def _records(lines: list[str], delimiter: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """The cells of each record after `skip` lines, blank ones included, with its line."""
    kept = map(str.strip, lines[skip:]) if delimiter == " " else lines[skip:]
    reader = csv.reader((f"{line}\n" for line in kept), delimiter=delimiter, skipinitialspace=True)
    start = skip + 1
    for cells in reader:
        yield start, cells
        start = skip + reader.line_num + 1


def _check_quotes(text: str, delimiter: str) -> None:
    """R opens a quotation anywhere in a cell, and splits at tabs too when it splits at spaces."""
    inside = f"[^{re.escape(delimiter)}\n]"
    bare = re.sub(f'"(?<!{inside}")[^"]*+(?:""[^"]*+)*+"(?!{inside})', "", text)
    if re.search('["\x1a\ufffd]', bare) or '\\"' in text or (delimiter == " " and "\t" in bare):
        raise _Unlike


def _layout(table: Table, data: bytes) -> Layout:
    lines, delimiter = as_text(data, table.encoding).split("\n"), table.delimiter
    places = {column.name: j for j, column in enumerate(table.column_roles)}
    names, wanted = used(table), table.lines + table.extra.lines
    columns, width = [places[name] for name in names], len(places)
    _, top = next(_records(lines, delimiter, max(table.header_line - 1, 0)), (0, []))
    header = len(top) == width and [top[j].strip(" \t") for j in columns] == names
    skip = table.header_line - 1 if header else min(wanted) - 1
    records = islice(_records(lines, delimiter, skip), header, None)
    order, last, cells = {line: i for i, line in enumerate(wanted)}, max(wanted), _Cells(table)
    rows, block, widths = [0] * len(wanted), [], []
    for line, own in records:
        widths.append(len(own))
        if line in order:
            rows[order[line]] = len(widths) - 1
            own += [""] * (width - len(own))
            block.append((order[line], itemgetter(*columns)(own)))
        if block and (line >= last or len(block) * width > _BLOCK_CELLS):
            cells.compare(*zip(*block, strict=True))
            block = []
        if line >= last:
            break
    following = next(records, (len(lines) + 1,))[0]
    _check_quotes("\n".join(lines[skip : following - 1]), delimiter)
    counted = width if header else max(widths[:_FIRST_LINES], default=0)
    if cells.seen < len(wanted) or max(widths) > counted or max(columns) >= counted:
        raise _Unlike
    footer = any(map(str.strip, lines[following - 1 :]))
    blanks = any(count < 2 for count in widths)
    if len(widths) < _FIRST_LINES and footer:
        raise _Unlike
    return Layout(
        delimiter,
        cells.decimal,
        "" if data.isascii() else codecs.lookup(table.encoding).name,
        skip,
        header,
        len(widths) if footer else None,
        blanks,
        rows,
        columns,
        [places[name] for name in table.named("labels")],
        *cells.absences(),
    )


class _Cells:
    """Compares a file's cells with the table's, and gathers what stands for a missing one."""

    def __init__(self, table: Table) -> None:
        self._numbers, self._texts = _numbers(table), _texts(table)
        self._weighted = table.weights is not None
        self._blank = 0 if table.method == "ca" else np.nan
        self._no_number: set[str] = set()
        self._levels: list[set[tuple[str, str]]] = [set() for _ in self._texts]
        self._marks: set[str] = set()
        self.seen = 0

    @property
    def decimal(self) -> str:
        return min(self._marks, default=".")

    def compare(self, rows: Sequence[int], records: Sequence[Sequence[str]]) -> None:
        count, self.seen = self._numbers.shape[1], self.seen + len(rows)
        expected = self._numbers[list(rows)].ravel()
        typed = list(chain.from_iterable(record[:count] for record in records))
        for k in np.flatnonzero(np.isnan(expected) | (expected == self._blank)).tolist():
            if self._weighted and k % count == count - 1:  # A supplementary row's weight is unused.
                expected[k] = 0
                typed[k] = re.sub("[0-9]", "0", typed[k])
            if not (expected[k] == 0 and _NUMBER.fullmatch(typed[k].replace(",", "."))):
                self._no_number.add(typed[k].strip(" \t"))
                typed[k], expected[k] = "0", 0
        text = "\0".join(typed)
        self._marks |= {mark for mark in ".," if mark in text}
        read = read_plain(text)
        same = not typed or (read is not None and np.array_equal(read.values, expected))
        if not same or len(self._marks) > 1 or text.encode().translate(None, _OF_NUMBERS):
            raise _Unlike
        for k, (levels, texts) in enumerate(zip(self._levels, self._texts, strict=True), count):
            levels |= {(record[k], texts[i]) for i, record in zip(rows, records, strict=True)}

    def absences(self) -> tuple[list[str], list[str]]:
        """R applies each list to all the columns of its kind, so no true value may be in it."""
        codes = (code.replace(",", ".") for code in self._no_number)
        numeric = [float(code) for code in codes if _NUMBER.fullmatch(code)]
        no_text = {typed for levels in self._levels for typed, level in levels if not level}
        for levels in self._levels:
            known = [(typed, level) for typed, level in levels if level]
            alike = len(known) == len(dict(known)) == len({level for _, level in known})
            if not alike or any(
                typed in no_text or shown(typed) != level for typed, level in known
            ):
                raise _Unlike
        if numeric and np.isin(self._numbers, numeric).any():
            raise _Unlike
        return sorted(self._no_number), sorted(no_text)
