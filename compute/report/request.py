"""What is asked of an analysis, and why one may be refused."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

SHOWN_AXES = 5  # As in FactoMineR.
LARGEST_SQUARE = 2_000  # The side of the one square matrix that is diagonalised.

Progress = Callable[[float, str], None]  # The share done, and the step under way.


class TableError(ValueError):
    """This table cannot be analysed, or not with these options."""


@dataclass(frozen=True)
class Request:
    """The options that the table's roles do not already hold."""

    response: str | None = None
    axes: int | None = None  # those that fill missing cells
    scale: bool = True
    clusters: int | Literal["auto"] | None = None


def check_shape(rows: int, columns: int, fewest_rows: int, kind: str) -> None:
    """`kind` names the columns, of which there must be two."""
    if rows < fewest_rows:
        raise TableError(f"at least {fewest_rows} rows are needed; found {rows}")
    if columns < 2:
        raise TableError(f"at least 2 {kind} are needed; found {columns}")


def check_square(rows: int, columns: int, kind: str = "columns") -> None:
    if min(rows, columns) > LARGEST_SQUARE:
        raise TableError(
            f"too large: {rows:,} rows and {columns:,} {kind}; "
            f"one of the two must be at most {LARGEST_SQUARE:,}"
        )
