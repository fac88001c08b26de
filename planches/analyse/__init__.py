"""The analysis of a user's own table, as one call. `command.py` is `planches analyse`."""

from collections.abc import Sequence

import numpy as np
import orjson
from numpy.typing import ArrayLike

from planches.analyse.door import report
from planches.results import Results

__all__ = ["Results", "analyse", "to_json"]


def analyse(
    table: ArrayLike,
    *,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    supplementary: Sequence[str] = (),
    response: str | None = None,
    axes: int | None = None,
) -> Results:
    """What `planches analyse --json` writes, as numpy arrays, for an n × p table.

    NaN marks a missing cell. `rows` and `columns` default to "1", "2"… and "V1", "V2"…;
    `supplementary` and `response` name columns; `axes` is how many axes fill the missing cells.
    Raises `ValueError` for a table that cannot be analysed.

    >>> analyse([[1, 2], [2, 1], [3, 6]])["pca"]["eigenvalues"].round(3)
    array([1.756, 0.244])
    """
    found = report.analyse(
        table, rows=rows, columns=columns, supplementary=supplementary, response=response, axes=axes
    )
    return report.results(found)


def to_json(tables: Results) -> bytes:
    """The result of `analyse` as strict JSON in UTF-8, at full precision, with null for NaN."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    # orjson hands `default` the arrays that are not laid out row by row.
    return orjson.dumps(tables, default=np.ascontiguousarray, option=options)
