"""What a map is made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from planches.plate import Names, Shape

from ...maths.arrays import Array, Indices, Mask, Matrix


@dataclass(frozen=True)
class Cloud:
    """Points of one kind. Matrices have a row for each, and a column for each axis."""

    legend: str
    names: Names  # whole: the map cuts those that it writes
    coord: Matrix
    cos2: Matrix
    contrib: Matrix | None = None  # in percent; None for supplementary points, drawn hollow
    colour: str = "individual"
    shape: Shape = "circle"
    arrows: bool = False
    circled: Mask | None = None  # those that have filled cells


@dataclass(frozen=True)
class Colouring:
    """Groups of the points of a map's first cloud."""

    name: str
    levels: Sequence[str]
    codes: Indices  # each point's level
    centres: Matrix | None = None  # levels × axes
    # Levels × axes × axes: the ellipse around a centre holds 95 % of the normal law with this
    # covariance. That of the centre itself gives a confidence ellipse; NaN gives none.
    covariances: Array | None = None
