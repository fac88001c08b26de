"""The nine pupils' marks of the step-by-step page."""

from dataclasses import dataclass

from planches.tables import read_table

from ..arrays import Matrix
from ..scaling import standardise


@dataclass(frozen=True)
class Marks:
    pupils: list[str]
    subjects: list[str]
    table: Matrix
    z: Matrix


def nine_pupils() -> Marks:
    table = read_table("content/data/neuf-eleves.csv")
    # The standardised marks are quarters: rounding only clears the last bit, so ties print alike.
    z = standardise(table.values).values.round(14)
    return Marks(table.rows, table.columns, table.values, z)
