"""The coordinates, contributions and cos² of the points of a CA or an MCA, as tables."""

from planches.locale import say
from planches.plate import Names, Plate, Table

from ....maths.arrays import Indices, Matrix
from ...ranking import MOST_LISTED, foremost
from ._sides import (
    Active,
    Correspondences,
    Points,
    columns_of,
    extra_columns_of,
    extra_rows_of,
    rows_of,
)


def by_axis(heading: str, names: Names, numbers: Matrix, form: str) -> Table:
    axes = {say("report.axis_number", number=k + 1): row for k, row in enumerate(numbers.T)}
    return Table({heading: names, **axes}, dict.fromkeys(axes, form))


def _tables(key: str, points: Points | None) -> dict[str, Table | bool]:
    if points is None:
        return {key: False}
    size = points.contrib if isinstance(points, Active) else points.cos2
    kept: Indices = foremost(size.max(axis=1), MOST_LISTED)
    cut = len(kept) < len(points.names)
    small = abs(points.coord[kept]).max() < 0.1
    parts = {"coord": (points.coord, ".2g" if small else ".2f"), "cos2": (points.cos2, ".3f")}
    if isinstance(points, Active):
        # Among thousands, every contribution would read 0,00 or 0,01.
        parts["contrib"] = points.contrib, ".4f" if cut else ".2f"
    return {key: True, f"{key}_cut": cut} | {
        f"{key}_{part}": by_axis(points.heading, points.names[kept], numbers[kept], form)
        for part, (numbers, form) in parts.items()
    }


def plate(study: Correspondences) -> Plate:
    return Plate(
        values={
            **_tables("rows", rows_of(study)),
            **_tables("columns", columns_of(study)),
            **_tables("extra_rows", extra_rows_of(study)),
            **_tables("extra_columns", extra_columns_of(study)),
        }
    )
