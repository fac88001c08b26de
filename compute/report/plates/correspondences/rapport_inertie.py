"""The eigenvalues of a CA or an MCA, beside what chance would give."""

import numpy as np

from planches.locale import say
from planches.plate import Plate, Slider, Table

from ....charts.formats import share_format, shares
from ....charts.scree import scree
from ....maths.arrays import Vector, ratio
from ....maths.significance.chance_axes import Standing
from ...checks import check
from ...ranking import MOST_LISTED
from ...sentences import in_words
from ...survey import Survey
from .._scree import MOST_AXES, axes_verdict, cumulative_panel
from ._sides import Correspondences, Values


def _corrected(study: Survey) -> Vector:
    """Benzécri's shares, which only count what an eigenvalue has above 1/q."""
    excess = (study.mca.eigenvalues - 1 / len(study.levels)).round(12).clip(0) ** 2
    return ratio(excess, excess.sum())


def _table(study: Correspondences, chance: Vector | None) -> Table:
    eigenvalues, parts = study.fit.eigenvalues, study.fit.percent / 100
    sizes = {say("chart.eigenvalue"): eigenvalues}
    sizes |= {} if chance is None else {say("report.scree.chance"): chance}
    portions = {say("report.scree.share"): parts, say("report.scree.cumulative"): parts.cumsum()}
    if isinstance(study, Survey) and (corrected := _corrected(study)).any():
        portions[say("report.inertia.corrected")] = corrected
    columns = {say("chart.axis"): np.arange(1, len(parts) + 1), **sizes, **portions}
    formats = {name: share_format(column[:MOST_LISTED]) for name, column in portions.items()}
    return Table(
        {name: column[:MOST_LISTED] for name, column in columns.items()},
        formats | dict.fromkeys(sizes, ".3g"),
    )


def _of_survey(study: Survey) -> dict[str, str]:
    corrected = _corrected(study)
    return {
        "ceiling": in_words(1 / study.mca.inertia) if study.mca.inertia > 1 + 1e-9 else "",
        "corrected": in_words(corrected[:2].sum()) if corrected.any() else "",
    }


def _lone_verdict(standing: Standing) -> str:
    return say("report.inertia.lone_real" if standing.retained else "report.inertia.lone_chance")


def plate(study: Correspondences) -> Plate:
    found, standing = study.fit, study.standing
    eigenvalues, cumulative = found.eigenvalues, found.percent.cumsum() / 100
    chance = study.chance.ceiling() if study.chance and len(eigenvalues) > 1 else None
    shown = study.shown
    measured = shown.cloud.weights @ shown.scores**2
    values: Values = {
        "total": found.inertia,
        "count": len(eigenvalues),
        "several": len(eigenvalues) > 1,
        "line": found.rank == 1,
        "flat": found.rank <= 2,
        "first_plane": in_words(cumulative[:2][-1]),
        "verdict": axes_verdict(standing) if standing else "",
        "lone_verdict": _lone_verdict(standing) if standing else "",
        "worth_reading": standing is None or standing.retained > 0,
        "gap": check(study, shown.variances / eigenvalues[0], measured / eigenvalues[0]),
        "cut": len(eigenvalues) > MOST_LISTED,
        "table": _table(study, chance),
        "ceiling": "",
        "corrected": "",
        **(_of_survey(study) if isinstance(study, Survey) else {}),
    }
    if len(eigenvalues) == 1:
        return Plate(values=values)
    axes = np.arange(1, min(len(eigenvalues), MOST_AXES) + 1)
    kept = Slider("axes", say("report.scree.kept"), axes, start=2)
    bars = scree(eigenvalues, kept=kept, chance=chance, most=MOST_AXES, with_shares=chance is None)
    curve = cumulative_panel(kept, cumulative[: len(axes)])
    for panel in (bars, curve):
        panel.pick({kept: axes - 1}, axes, 0, axes, panel.y.high)
    values["kept_share"] = kept.pick(shares(cumulative[: len(axes)]))
    values["eigenvalue"] = kept.pick(eigenvalues[: len(axes)])
    return Plate(
        controls=[kept], panels=[bars, curve], values=values, data={"eigenvalues": eigenvalues}
    )
