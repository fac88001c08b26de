"""From a file to its rows of cells."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import islice, product
from pathlib import Path

from ..errors import Problem, UserError, unknown
from ..text import SPREADSHEETS, as_text, encoding_of
from . import limits
from .numbers import Cell, is_number

Row = tuple[int, list[Cell]]  # The line where the row starts, and its cells.

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A comma comes after the others because it also stands inside numbers and sentences.
DELIMITERS = "\t;|, "
SAMPLE_ROWS = 60
UNCOMPUTED = (
    "formulas have no value until a spreadsheet computes them: open the workbook and save it"
)


@dataclass(frozen=True)
class Source:
    """The rows that hold something, in order. A workbook has no `delimiter`."""

    rows: Iterator[Row]
    length: int  # About how many rows there are.
    delimiter: str = ""
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()
    encoding: str = ""


def open_source(path: Path, sheet: str | None) -> Source:
    """The rows of a text file, or of one sheet of a workbook."""
    file = str(path)
    try:
        limits.check(file, path.stat().st_size, limits.MAX_BYTES, "bytes")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(Problem(file, 0, f"cannot be read: {error.strerror}")) from error
    if data.startswith((ZIP, OLD_EXCEL)):
        return _workbook(file, data, sheet)
    if sheet is not None:
        raise UserError(Problem(file, 0, "--sheet applies to workbooks, and this is a text file"))
    encoding = encoding_of(data, SPREADSHEETS)
    # Old Windows programs end a file with Ctrl-Z.
    text = as_text(data, encoding).rstrip("\x1a")
    del data
    if "\0" in text:
        raise UserError(Problem(file, 0, "not a table: expected CSV, TSV, xlsx or ods"))
    length = text.count("\n")
    limits.check(file, length - 1, limits.MAX_ROWS, "rows")
    lines = text.split("\n")
    delimiter = _delimiter(lines)
    return Source(_delimited(file, lines, delimiter), length, delimiter, encoding=encoding)


def _delimiter(lines: list[str]) -> str:
    """The first delimiter that splits most rows and, if any does, frees a number."""
    splitting: list[str] = []
    for delimiter in DELIMITERS:
        starts = map(_start, filter(str.strip, lines))
        rows: list[list[str]] = []
        with suppress(csv.Error):  # A quotation that never closes, with this delimiter.
            reader = csv.reader(starts, delimiter=delimiter, skipinitialspace=True)
            rows += islice(reader, SAMPLE_ROWS)
        del rows[: len(rows) // 3]  # The end of the sample is past any title.
        split = [row for row in rows if len(row) > 1]
        if 2 * len(split) >= len(rows) and not (delimiter == " " and splitting):
            if any(is_number(cell) for row in split for cell in row):
                return delimiter
            splitting.append(delimiter)
    return splitting[0] if splitting else ";"


def _start(line: str) -> str:
    """Enough of a line to judge it, leaving a quotation open only if the whole line does."""
    return line[:2000] + '"' * (line.count('"', 2000) % 2)


def _delimited(file: str, lines: list[str], delimiter: str) -> Iterator[Row]:
    ended = False

    def feed() -> Iterator[str]:
        nonlocal ended
        for line in lines:
            yield (line.strip() if delimiter == " " else line) + "\n"
        ended = True

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if ended:
                raise csv.Error
            if any(map(str.strip, cells)):
                yield start, cells  # type: ignore[misc]
            start = reader.line_num + 1
    except csv.Error as error:
        cause = 'a cell that opens with a quotation mark (") is never closed, or is too long'
        raise UserError(Problem(file, start, cause)) from error


def _workbook(file: str, data: bytes, name: str | None) -> Source:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(ZIP):
            unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(data)).filelist)
            limits.check(file, unpacked, limits.MAX_UNPACKED_BYTES, "bytes once unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if name is not None and name not in book.sheet_names:
            raise UserError(Problem(file, 0, unknown("sheet", name, book.sheet_names)))
        visible = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        # A cover sheet or a page of notes often comes before the table.
        for holds, candidate in product(
            (_holds_numbers, _holds_answers), [name] if name else visible
        ):
            sheet = book.get_sheet_by_name(candidate, load_merged_cells=False)
            if not sheet.height:
                continue
            if name or holds(
                [row for _, row in islice(_sheet_rows(sheet.iter_rows()), SAMPLE_ROWS)]
            ):
                others = tuple(other for other in visible if other != candidate)
                return Source(_sheet_rows(sheet.iter_rows()), sheet.height, "", candidate, others)
    except (CalamineError, zipfile.BadZipFile) as error:
        cause = f"not a workbook that can be read ({error}); save it again as xlsx, ods or CSV"
        raise UserError(Problem(file, 0, cause)) from error
    cause = "no sheet holds a table" if name is None else f"sheet '{name}' is empty"
    raise UserError(Problem(file, 0, f"{cause}; {UNCOMPUTED}"))


def _holds_numbers(rows: list[list[Cell]]) -> bool:
    return sum(sum(map(is_number, row)) > 1 for row in rows) > 1


def _holds_answers(rows: list[list[Cell]]) -> bool:
    return sum(sum(cell != "" for cell in row) > 1 for row in rows) > 3


def _sheet_rows(rows: Iterator[Sequence[object]]) -> Iterator[Row]:
    for line, row in enumerate(rows, 1):
        cells = [cell if type(cell) is float else sheet_cell(cell) for cell in row]
        if any(not isinstance(cell, str) or cell.strip() for cell in cells):
            yield line, cells


def sheet_cell(value: object) -> Cell:
    if type(value) is int:
        return float(value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(value)
