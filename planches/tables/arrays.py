"""An array of numbers as a table, whose rows and columns are what the caller says they are."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..errors import Problem, UserError
from .decisions import Choices, Decision, find_column
from .table import Options, Rows, Table

_OWN = {"supplementary", "response", "method"}


def array_table(
    array: ArrayLike,
    rows: Sequence[str] | None,
    columns: Sequence[str] | None,
    **options: Unpack[Options],
) -> Table:
    """Nothing is guessed. `rows` and `columns` default to "1", "2"… and "V1", "V2"…"""
    choices, values = Choices(**options), np.asarray(array, dtype=np.float64)
    if values.ndim != 2 or not values.size:
        raise _refusal(f"expected a table with rows and columns, got shape {values.shape}")
    if (other := sorted(options.keys() - _OWN)) or choices.method == "mca":
        raise _refusal(
            f"{other[0] if other else 'an MCA'} needs a file or a DataFrame, not an array"
        )
    if choices.method == "ca" and not (
        (values >= 0).all() and values.any(0).all() and values.any(1).all()
    ):
        raise _refusal("counts must be known and not negative, with no row or column of zeros")
    labels = _names(rows, len(values), "", "rows")
    names = _names(columns, values.shape[1], "V", "columns")
    if len(set(names)) < len(names):
        raise _refusal("two columns have the same name")
    extra = {find_column("", names, name, "supplementary") for name in choices.supplementary}
    named = columns is not None and bool(extra or choices.response)
    return Table(
        rows=labels,
        lines=list(range(1, len(values) + 1)),
        values=values,
        texts={},
        file="",
        method=choices.method or "pca",
        columns=names,
        weights=None,
        extra=Rows([], [], values[:0], {}),
        header_line=int(columns is not None),
        column_roles=[
            Decision(name, "asked", role="supplementary")
            if j in extra
            else Decision(name, "numbers", role="active")
            for j, name in enumerate(names)
        ],
        row_roles=[],
        missing_codes=[],
        named_rows=rows is not None,
        options={"columns": names if named else None, **choices.as_options()},
    )


def _names(given: Sequence[str] | None, count: int, prefix: str, kind: str) -> list[str]:
    if given is not None and len(given) != count:
        raise _refusal(f"the table has {count} {kind}, but {len(given)} names for them")
    return [f"{prefix}{i + 1}" for i in range(count)] if given is None else list(map(str, given))


def _refusal(cause: str) -> UserError:
    return UserError(Problem("", 0, cause))
