"""A report's map of individuals and correlation circle, with their tables."""

import numpy as np

from planches.locale import say
from planches.plate import Check, Columns, Plate, Table, Value, live

from ...charts.formats import shares
from ...charts.limits import ARROWS_IN_A_CROWD, EXTREMES, MOST_ARROWS, MOST_POINTS
from ...charts.maps import correlation_circle
from ...maths.arrays import Indices, squared_norms
from ...maths.scaling import standardise
from ..checks import check
from ..example import example
from ..first_axes import Side
from ..maps import cloud, individual_choice, offer, plane
from ..ranking import MOST_LISTED, foremost
from ..study import Study

_FORMATS = {"coord": ".2f", "contrib": ".2f", "cos2": ".3f"}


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
    return {
        f"{key}_{part}": _table(study, {heading: names[kept]} | marks, table[kept], formats[part])
        for part, table in [("coord", side.coord), ("contrib", side.contrib), ("cos2", side.cos2)]
    }


def _check(study: Study) -> Check:
    """The arrows, u√λ, against each column's correlations with the rows' coordinates."""
    z, scores = study.analysis.pca.scaled.values, study.first.ind.coord[:, : study.axes]
    measured = z.T @ standardise(scores).values / len(z)
    return check(study, study.first.var.coord[:, : study.axes], measured)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, missing = study.first, study.analysis.missing
    n, p = missing.shape
    controls, axes, titles = plane(study)
    individual = individual_choice(study)
    column = next(iter(study.groups), None)
    individuals = cloud(study, axes, titles, column)
    at = offer(individuals, study, individual, axes)
    extra = live(first.supplementary)[:, axes], study.supplementary
    tips = live(first.var.coord)[:, axes]
    circle = correlation_circle(tips, study.columns, titles, supplementary=extra)
    distances = squared_norms(study.analysis.pca.scaled.values[study.drawn]).round(6)
    # A row at the centre, or an empty axis, has no share to give.
    distance = individual.pick(np.where(distances > 0, distances, np.nan))
    parts = first.percent / 100
    held = shares([parts[a] + parts[b] for a, b in study.planes])
    inertias = live(np.where(parts > 0, n * p * parts, np.nan))[axes]
    values = {
        "name": individual.pick(study.rows[study.drawn]),
        "coordinates": at,
        "cos2": (at**2).sum() / distance,
        "contributions": 100 * at**2 / inertias,
        "share": controls[0].pick(held) if controls else held[0],
        "gap": _check(study),
        "coloured_by": column or "",
        "dense": n > MOST_POINTS,
        "extremes": EXTREMES,
        "many_arrows": p > MOST_ARROWS,
        "arrows": ARROWS_IN_A_CROWD,
        "rows_cut": n > MOST_LISTED,
        "columns_cut": p > MOST_LISTED,
        **_tables(study, "ind", first.ind, say("chart.individual"), study.rows, study.holes),
        **_tables(
            study, "var", first.var, say("chart.variable"), study.columns, missing.sum(axis=0)
        ),
    }
    if study.supplementary:
        heading = {say("report.map.supplementary"): study.supplementary}
        values["supplementary"] = _table(study, heading, first.supplementary, ".2f")
    variables = foremost(np.abs(first.var.coord).max(axis=1), MOST_LISTED)
    return Plate(
        controls=[*controls, individual],
        panels=[individuals, circle],
        values=values,
        data={
            "rows": study.rows[study.drawn],
            "ind_coord": study.points[study.drawn],
            "columns": study.columns[variables],
            "var_coord": first.var.coord[variables].round(6),
        },
    )
