"""The map of a CA's rows and columns, or of an MCA's levels."""

import numpy as np

from planches.locale import say
from planches.plate import Check, Plate

from ....charts.explorer import Cloud, Colouring, explorer
from ....charts.limits import MAP_BYTES, MOST_COLOURS
from ...checks import check
from ...counts import Counts
from ...maps import colourings, row_clouds
from ...names import legible
from ...survey import Survey
from ._sides import Correspondences, extra_columns_of, level_names


def _barycentres(study: Correspondences) -> Check:
    """Each column, drawn in by √λ, against the mean of the rows that make it up."""
    shown = study.shown
    if isinstance(study, Counts):
        counts = study.active.values
        means = counts.T @ shown.scores / counts.sum(axis=0)[:, None]
    else:
        means = np.concatenate([shown.groups(codes).centres for codes in study.answers.T])
    reach = max(1, np.abs(means).max())
    return check(study, shown.var_coord * np.sqrt(shown.variances) / reach, means / reach)


def _columns(study: Correspondences, names: list[str], legends: tuple[str, str]) -> list[Cloud]:
    shown = study.shown
    numbers = shown.var_coord, shown.var_cos2, shown.var_contrib
    clouds = [Cloud(legends[0], names, *numbers, "variable", "square")]
    if extra := extra_columns_of(study, short=True):
        clouds.append(
            Cloud(legends[1], extra.names, extra.coord, extra.cos2, None, "ink", "square")
        )
    return clouds


def _joint(study: Counts) -> Plate:
    rows = row_clouds(study, (say("report.joint.rows"), say("report.joint.extra_rows")))
    legends = say("report.joint.columns"), say("report.joint.extra_columns")
    groups = colourings(study)
    return explorer(
        say("report.joint.title"),
        say("report.joint.description"),
        rows + _columns(study, list(map(legible, study.active.columns)), legends),
        study.shown.variances,
        study.fit.percent[: study.shown.rank],
        colourings=groups,
        picks=("point", say("report.joint.point")),
        values={
            "gap": _barycentres(study),
            "coloured": bool(groups),
            "ellipses": any(group.covariances is not None for group in groups),
        },
    )


def _levels(study: Survey) -> Plate:
    legends = say("report.joint.levels"), say("report.joint.extra_levels")
    questions, sizes = list(map(legible, study.levels)), study.mca.cloud.sizes
    codes = np.repeat(np.arange(len(sizes)), sizes)
    by_question = Colouring(say("report.levels.question"), questions, codes)
    return explorer(
        say("report.joint.levels_title"),
        say("report.joint.levels_description"),
        _columns(study, list(level_names(study.levels, short=True)), legends),
        study.shown.variances,
        study.fit.percent[: study.shown.rank],
        colourings=[by_question] * (len(questions) <= MOST_COLOURS),
        picks=("modalite", say("report.heading.level")),
        room=MAP_BYTES // 4,  # The individuals have a map too.
        values={"gap": _barycentres(study)},
    )


def plate(study: Correspondences) -> Plate:
    return _joint(study) if isinstance(study, Counts) else _levels(study)
