"""A report's map of individuals, and the tables of both sides."""

from planches.locale import say
from planches.plate import Columns, Plate, Table, Value

from ...charts.explorer import coordinate_format, explorer
from ...maths.arrays import Indices
from ..example import example
from ..first_axes import Side
from ..maps import colourings, extra_columns, row_clouds
from ..ranking import MOST_LISTED, foremost
from ..study import Study

_FORMATS = {"contrib": ".2f", "cos2": ".3f"}


def _table(study: Study, first: Columns, numbers: Value, form: str) -> Table:
    axes = {say("report.axis_number", number=k + 1): numbers[:, k] for k in range(study.axes)}
    return Table({**first, **axes}, dict.fromkeys(axes, form))


def _tables(
    study: Study, key: str, side: Side, heading: str, names: Value, holes: Value
) -> dict[str, Table]:
    """Coordinates, contributions and cos² of those that weigh most, as `key`_coord and so on."""
    kept: Indices = foremost(side.contrib.max(axis=1), MOST_LISTED)
    marks = {say("report.holes"): holes[kept]} if holes.any() else {}
    # Among thousands, every contribution would read 0,00 or 0,01.
    formats = _FORMATS | ({"contrib": ".4f"} if len(names) > MOST_LISTED else {})
    formats["coord"] = coordinate_format(study.first.eigenvalues)
    return {
        f"{key}_{part}": _table(study, {heading: names[kept]} | marks, table[kept], formats[part])
        for part, table in [("coord", side.coord), ("contrib", side.contrib), ("cos2", side.cos2)]
    }


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, missing = study.first, study.analysis.missing
    n, p = missing.shape
    groups = colourings(study)
    values = {
        "coloured": bool(groups),
        "ellipses": any(group.covariances is not None for group in groups),
        "extra": bool(study.table.extra.rows),
        "rows_cut": n > MOST_LISTED,
        "columns_cut": p > MOST_LISTED,
        **_tables(study, "ind", first.ind, say("chart.individual"), study.rows, study.holes),
        **_tables(
            study, "var", first.var, say("chart.variable"), study.columns, missing.sum(axis=0)
        ),
    }
    for extra in extra_columns(study):
        heading = {say("report.map.supplementary"): study.supplementary}
        values["supplementary"] = _table(
            study, heading, extra.coord, ".2f" if study.fit.is_scaled else ".4g"
        )
    return explorer(
        say("report.map.individuals"),
        say("chart.map.cloud_description"),
        row_clouds(study, circled=study.circled),
        first.eigenvalues,
        first.percent,
        colourings=groups,
        values=values,
    )
