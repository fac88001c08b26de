"""A report's map of individuals and correlation circle, with their tables."""

import numpy as np

from planches.plate import Plate, Table, Value, live

from ..arrays import Indices
from ._maps import EXTREMES, MOST_ARROWS, MOST_POINTS, correlation_circle
from ._study import MOST_LISTED, Study, example, foremost
from ._study_maps import cloud, offer

_FORMATS = {"coord": ".2f", "contrib": ".2f", "cos2": ".3f"}


def _table(
    study: Study, first: dict[str, Value], numbers: Value, form: str, **last: Value
) -> Table:
    axes = {f"Axe {k + 1}": numbers[:, k] for k in range(study.axes)}
    return Table(first | axes | last, dict.fromkeys(axes, form))


def _tables(study: Study, side: str, heading: str, names: Value, holes: Value) -> dict[str, Table]:
    """Coordinates, contributions and cos² of `side`, "ind" or "var", for those that weigh most."""
    kept: Indices = foremost(study.first[f"{side}_contrib"].max(axis=1), MOST_LISTED)
    marks = {"Cases estimées": holes[kept]} if holes.any() else {}
    return {
        key: _table(study, {heading: names[kept]}, study.first[key][kept], form, **marks)
        for part, form in _FORMATS.items()
        for key in [f"{side}_{part}"]
    }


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

    def own(key: str) -> Value:
        return individual.pick(first[key][study.drawn])[axes]

    values = {
        "name": individual.pick(study.rows[study.drawn]),
        "coordinates": at,
        "cos2": own("ind_cos2").sum(),
        "contributions": own("ind_contrib") / 100,
        "share": live(first["percent"])[axes].sum() / 100,
        "coloured_by": column or "",
        "dense": n > MOST_POINTS,
        "extremes": EXTREMES,
        "many_arrows": p > MOST_ARROWS,
        "arrows": MOST_ARROWS,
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
            "ind_coord": first["ind_coord"][study.drawn],
            "columns": study.columns[variables],
            "var_coord": first["var_coord"][variables],
        },
    )
