"""A report's maps: their points and groups, the choice of plane, and picking an individual."""

import numpy as np

from planches.locale import say
from planches.plate import Choice, Discrete, Panel, Value, live

from ..charts.explorer import Cloud, Colouring, plane_choice, planes_of
from ..charts.formats import shares
from ..charts.limits import MOST_COLOURINGS
from ..charts.maps import titled_axes
from ..maths.arrays import Mask
from ..maths.significance.groups import centre_covariances
from .factorial import Factorial
from .names import legible
from .results import table_results
from .study import Study


def row_clouds(
    study: Factorial, legends: tuple[str, str] | None = None, circled: Mask | None = None
) -> list[Cloud]:
    """The table's rows, then its supplementary rows if it has any, under these `legends`."""
    table, fit = study.table, study.shown
    active, extra = legends or (say("report.map.active_rows"), say("report.map.extra_rows"))
    start = study.row_prefix
    names, others = ([start + legible(name) for name in some.rows] for some in (table, table.extra))
    clouds = [Cloud(active, names, fit.scores, fit.ind_cos2, fit.ind_contrib, circled=circled)]
    if others:
        found = study.extra_rows
        clouds.append(Cloud(extra, others, found.coord, found.cos2, colour="ink", shape="diamond"))
    return clouds


def extra_columns(study: Study) -> list[Cloud]:
    """The supplementary columns, if there are any."""
    found = study.supplementary and table_results(study, study.analysis)["supplementary"]
    if not found:
        return []
    legend, names = say("report.map.extra_columns"), list(map(legible, found["columns"]))
    return [Cloud(legend, names, found["var_coord"], found["var_cos2"], None, "muted", arrows=True)]


def colourings(study: Factorial) -> list[Colouring]:
    """By the clusters, if there are any, and by each group column."""
    found = [
        Colouring(
            legible(name),
            list(map(legible, own.levels)),
            own.codes,
            own.centres,
            centre_covariances(study.shown.scores, study.fit.cloud.weights, own.codes),
        )
        for name, own in list(study.groupings.items())[:MOST_COLOURINGS]
    ]
    if clusters := study.clusters:
        # They were made to differ: a confidence ellipse would mean nothing.
        levels = [say("report.map.cluster", number=k + 1) for k in range(clusters.count)]
        centres = study.shown.groups(clusters.labels).centres
        found.insert(0, Colouring(say("report.map.clusters"), levels, clusters.labels, centres))
    return found


def plane(study: Study) -> tuple[list[Discrete], Value, Value]:
    """For ordinary panels: the choice of plane if there is one, its two axes, and their titles."""
    planes = planes_of(study.axes)
    controls = [plane_choice(study.axes)] if len(planes) > 1 else []
    axes = controls[0].pick(planes) if controls else live(planes[0])
    return controls, axes, titled_axes(axes, live(shares(study.first.percent / 100))[axes])


def individual_choice(study: Study) -> Choice:
    """The choice of one of the rows drawn, opening on the farthest in the first plane."""
    start = np.hypot(*study.points[study.drawn, :2].T).argmax()
    return Choice("individu", say("chart.individual"), study.rows[study.drawn], int(start))


def offer(panel: Panel, study: Study, individual: Choice, axes: Value) -> Value:
    """Let a tap pick an individual, and mark it. Returns its two coordinates."""
    # Only the rows that are drawn travel with the page.
    points = live(study.points[study.drawn])[:, axes]
    at = points[individual]
    panel.points(at[0], at[1], "pick", radius=3.5)
    panel.points(at[0], at[1], "pick", radius=8, hollow=True)
    panel.pick({individual: np.arange(len(study.drawn))}, points[:, 0], points[:, 1])
    return at
