"""Writes tables as the sheets of an xlsx file."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

import numpy as np
import xlsxwriter

from planches.results import Sheet

_WIDEST = 60  # characters


def workbook(sheets: Mapping[str, Sheet], progress: Callable[[float, str], None]) -> bytes:
    """Numbers keep 16 digits and show three decimals. A text stays one, whatever it begins with."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same table, the same bytes.
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        decimals = book.add_format({"num_format": "0.000"})
        for done, (name, columns) in enumerate(sheets.items()):
            progress(done / len(sheets), "writing the workbook")
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            cells = [np.asarray(column, dtype=object).tolist() for _, column in columns]
            for j, (title, _) in enumerate(columns):
                sheet.set_column(
                    j, j, _width(title, cells[j]), decimals if _is_usual(cells[j]) else None
                )
                sheet.write_string(0, j, title, heading)
            for i, row in enumerate(zip(*cells, strict=True), 1):
                for j, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(i, j, cell)
                    elif math.isfinite(cell):
                        sheet.write_number(i, j, cell)
    return file.getvalue()


def _width(title: str, cells: Sequence[object]) -> int:
    texts = (cell for cell in cells[:1000] if isinstance(cell, str))
    return min(_WIDEST, 2 + max(12, len(title) // 2, *map(len, texts)))


def _is_usual(cells: Sequence[object]) -> bool:
    """Whether three decimals suit a column: not one of counts, nor of tiny or huge numbers."""
    sizes = [abs(cell) for cell in cells[:1000] if isinstance(cell, float) and math.isfinite(cell)]
    return 0.01 < max(sizes, default=0) < 1e9 and any(size % 1 for size in sizes)
