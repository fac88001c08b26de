"""The analysis of a user's own table, as one call. `command.py` is `planches analyse`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike

from planches.loader import bundled

__all__ = ["analyse", "to_json"]


def analyse(
    table: ArrayLike,
    *,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    supplementary: Sequence[str] = (),
    response: str | None = None,
    axes: int | None = None,
) -> dict[str, Any]:
    """What `planches analyse --json` writes, as numpy arrays, for an n × p table.

    NaN marks a missing cell. `rows` and `columns` default to "1", "2"… and "V1", "V2"…;
    `supplementary` and `response` name columns; `axes` is how many axes fill the missing cells.
    Raises `ValueError` for a table that cannot be analysed.

    >>> analyse([[1, 2], [2, 1], [3, 6]])["pca"]["eigenvalues"].round(3)
    array([1.756, 0.244])
    """
    found = bundled("report.analysis").analyse(
        table, rows=rows, columns=columns, supplementary=supplementary, response=response, axes=axes
    )
    return dict(found.tables())


def to_json(tables: dict[str, Any]) -> bytes:
    """The result of `analyse` as strict JSON in UTF-8, at full precision, with null for NaN."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    # orjson hands `default` the arrays that are not laid out row by row.
    return orjson.dumps(tables, default=np.ascontiguousarray, option=options)
