"""The largest table that is read."""

from ..errors import Problem, UserError

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 1_500_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 25_000_000


def check(file: str, count: int, limit: int, unit: str) -> None:
    """Refuse `file` if it has more than `limit` of `unit`."""
    if count > limit:
        raise UserError(Problem(file, 0, f"too large: {count:,} {unit}; the limit is {limit:,}"))


def check_shape(file: str, rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    check(file, rows, MAX_ROWS, "rows")
    check(file, columns, MAX_COLUMNS, "columns")
    check(file, rows * columns, MAX_CELLS, "cells")
