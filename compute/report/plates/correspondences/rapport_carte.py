"""The maps of a CA or an MCA."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from planches.locale import say
from planches.plate import Check, Choice, Panel, Plate, Shape, Value, live

from ....charts.crowd import TEAL, VIOLET, density, dot_style, outermost
from ....charts.formats import shares
from ....charts.limits import EXTREMES, MOST_POINTS
from ....charts.maps import map_panel, name_points, titled_axes
from ....maths.arrays import Matrix
from ...checks import check
from ...counts import Counts
from ._sides import (
    Correspondences,
    Points,
    columns_of,
    extra_columns_of,
    extra_rows_of,
    level_names,
    rows_of,
)

_NAMES = 24
_STYLES: dict[str, tuple[Shape, tuple[int, int, int]]] = {
    "individual": ("circle", TEAL),
    "variable": ("square", VIOLET),
}


def _flat(coord: Matrix) -> Matrix:
    return coord if coord.shape[1] > 1 else np.pad(coord, ((0, 0), (0, 1)))


def _map(
    title: str,
    description: str,
    axes: Value,
    titles: Value,
    clouds: list[tuple[Points | None, str, bool]],
) -> Panel:
    placed = [
        (live(_flat(c.coord).round(9))[:, axes], c, ink, extra) for c, ink, extra in clouds if c
    ]
    panel = map_panel(title, description, titles, *(points for points, *_ in placed))
    named = []
    for points, cloud, colour, extra in placed:
        shape, tint = _STYLES[colour]
        if dense := len(points) > MOST_POINTS:
            density(panel, points, tint)
        dots, names = outermost(EXTREMES if dense else len(points), points, cloud.names)
        panel.points(
            dots[:, 0], dots[:, 1], colour, shape=shape, hollow=extra, **dot_style(len(points))
        )
        dots, names = outermost(_NAMES // len(placed), dots, names)
        named.append((dots, names, live([colour] * len(dots))))
    spots, words, inks = (np.concatenate(part) for part in zip(*named, strict=True))
    name_points(panel, spots, words, inks)
    return panel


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


def plate(study: Correspondences) -> Plate:
    planes = sorted(combinations(range(max(2, study.shown.rank)), 2), key=lambda pair: pair[::-1])
    names = [say("report.map.axes", first=a + 1, second=b + 1) for a, b in planes]
    controls = [Choice("plan", say("report.map.plane"), names)] if len(names) > 1 else []
    axes = controls[0].pick(planes) if controls else live(planes[0])
    titles = titled_axes(axes, live(shares([*study.fit.percent[:5] / 100, 0]))[axes])
    rows = [(rows_of(study), "individual", False), (extra_rows_of(study), "individual", True)]
    active = columns_of(study)
    if not isinstance(study, Counts):
        active = replace(active, names=level_names(study.levels, short=True))
    columns = [(active, "variable", False), (extra_columns_of(study, short=True), "variable", True)]
    if isinstance(study, Counts):
        panels = [
            _map(
                say("report.joint.title"),
                say("report.joint.description"),
                axes,
                titles,
                rows + columns,
            )
        ]
    else:
        panels = [
            _map(
                say("report.joint.levels_title"),
                say("report.joint.levels_description"),
                axes,
                titles,
                columns,
            ),
            _map(
                say("chart.map.cloud_title"), say("chart.map.cloud_description"), axes, titles, rows
            ),
        ]
    extra = any(cloud for cloud, _, extra in rows + columns if extra)
    return Plate(
        controls=controls, panels=panels, values={"gap": _barycentres(study), "extra": extra}
    )
