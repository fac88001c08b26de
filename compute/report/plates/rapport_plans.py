"""A report's map of individuals and correlation circle, with their tables."""

import numpy as np

from planches.plate import Check, Columns, Plate, Table, Value, live

from ...charts.crowd import EXTREMES
from ...charts.formats import shares
from ...charts.maps import ARROWS_IN_A_CROWD, MOST_ARROWS, MOST_POINTS, correlation_circle
from ...maths.arrays import Indices, squared_norms
from ...maths.scaling import standardise
from ..maps import cloud, offer
from ..study import MOST_LISTED, Study, example, foremost

_FORMATS = {"coord": ".2f", "contrib": ".2f", "cos2": ".3f"}


def _table(study: Study, first: Columns, numbers: Value, form: str) -> Table:
    axes = {f"Axe {k + 1}": numbers[:, k] for k in range(study.axes)}
    return Table({**first, **axes}, dict.fromkeys(axes, form))


def _tables(study: Study, side: str, heading: str, names: Value, holes: Value) -> dict[str, Table]:
    """Coordinates, contributions and cos² of `side`, "ind" or "var", for those that weigh most."""
    kept: Indices = foremost(study.first[f"{side}_contrib"].max(axis=1), MOST_LISTED)
    marks = {"Cases vides": holes[kept]} if holes.any() else {}
    # Among thousands, every contribution would read 0,00 or 0,01.
    formats = _FORMATS | ({"contrib": ".4f"} if len(names) > MOST_LISTED else {})
    return {
        key: _table(study, {heading: names[kept]} | marks, study.first[key][kept], form)
        for part, form in formats.items()
        for key in [f"{side}_{part}"]
    }


def _check(study: Study) -> Check:
    """The arrows, u√λ, against each column's correlations with the rows' coordinates."""
    z, scores = study.analysis.pca.scaled.values, study.first["ind_coord"][:, : study.axes]
    measured = z.T @ standardise(scores).values / len(z)
    return study.check(study.first["var_coord"][:, : study.axes], measured)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, missing = study.first, study.analysis.missing
    n, p = missing.shape
    controls, axes, titles = study.plane()
    individual = study.individual()
    column = next(iter(study.groups), None)
    individuals = cloud(study, axes, titles, column)
    at = offer(individuals, study, individual, axes)
    extra = live(first["supplementary"])[:, axes], study.supplementary
    tips = live(first["var_coord"])[:, axes]
    circle = correlation_circle(tips, study.columns, titles, supplementary=extra)
    distances = squared_norms(study.analysis.pca.scaled.values[study.drawn]).round(6)
    # A row at the centre, or an empty axis, has no share to give.
    distance = individual.pick(np.where(distances > 0, distances, np.nan))
    parts = first["percent"] / 100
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
        **_tables(study, "ind", "Individu", study.rows, study.holes),
        **_tables(study, "var", "Variable", study.columns, missing.sum(axis=0)),
    }
    if study.supplementary:
        heading = {"Variable supplémentaire": study.supplementary}
        values["supplementary"] = _table(study, heading, first["supplementary"], ".2f")
    variables = foremost(np.abs(first["var_coord"]).max(axis=1), MOST_LISTED)
    return Plate(
        controls=[*controls, individual],
        panels=[individuals, circle],
        values=values,
        data={
            "rows": study.rows[study.drawn],
            "ind_coord": study.points[study.drawn],
            "columns": study.columns[variables],
            "var_coord": first["var_coord"][variables].round(6),
        },
    )
