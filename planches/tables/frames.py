"""A pandas or polars DataFrame as rows of cells. Neither library is imported."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Protocol, runtime_checkable

from .numbers import Cell
from .sources import Row, Source, sheet_cell

NAME = "DataFrame"  # stands for the file's, in messages


@runtime_checkable
class Frame(Protocol):
    @property
    def columns(self) -> Any: ...

    def __len__(self) -> int: ...


def frame_source(frame: Any) -> Source:
    """The column names are on line 1. The index, or the rows' numbers, comes before them."""
    names, rows = list(frame.columns), frame
    if hasattr(frame, "itertuples"):
        names, rows = [frame.index.name or "", *names], frame.itertuples(name=None)
    else:
        names, rows = ["", *names], ((i, *row) for i, row in enumerate(frame.iter_rows()))
    return Source(_rows(names, rows), len(frame) + 1, ",")


def _rows(names: list[object], rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    yield 1, [str(_cell(name)) if isinstance(name, tuple) else str(name) for name in names]
    for line, row in enumerate(rows, 2):
        yield (
            line,
            [cell if type(cell) is float and cell - cell == 0 else _cell(cell) for cell in row],
        )


def _cell(value: object) -> Cell:
    if isinstance(value, tuple):  # An index on several levels.
        return " ".join(map(str, value))
    if isinstance(value, Real) and not isinstance(value, bool):
        return float(value) if math.isfinite(value) else "" if math.isnan(value) else str(value)
    return "" if value is None or str(value) in ("<NA>", "NaT") else sheet_cell(value)
