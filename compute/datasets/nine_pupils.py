"""The nine pupils' grades of the step-by-step page."""

from dataclasses import dataclass

import numpy as np

from planches.plate import Value, text
from planches.tables import read_table

from ..maths.arrays import Array, Matrix
from ..maths.scaling import standardise


@dataclass(frozen=True)
class Grades:
    pupils: list[str]
    subjects: list[str]
    table: Matrix
    z: Matrix


def in_full(numbers: Array) -> Value:
    """Quarters, sixteenths and their sums, written exactly so that they add up as they are read."""
    return np.char.rstrip(np.char.rstrip(text("{:.4f}", numbers).now, "0"), ",")


def nine_pupils() -> Grades:
    table = read_table("content/data/neuf-eleves.csv")
    # The standardised grades are quarters: rounding only clears the last bit, so ties print alike.
    z = standardise(table.values).values.round(14)
    return Grades(table.rows, table.columns, table.values, z)
