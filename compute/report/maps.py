"""A report's maps: the choice of plane, the individuals, and picking one."""

import numpy as np

from planches.locale import say
from planches.plate import Choice, Panel, Value, live

from ..charts.formats import shares
from ..charts.maps import individuals_map, titled_axes
from .study import Study


def plane(study: Study) -> tuple[list[Choice], Value, Value]:
    """The choice of plane if there is one, its two axes, and their titles."""
    names = [say("report.map.axes", first=a + 1, second=b + 1) for a, b in study.planes]
    controls = [Choice("plan", say("report.map.plane"), names)] if len(names) > 1 else []
    axes = controls[0].pick(study.planes) if controls else live(study.planes[0])
    return controls, axes, titled_axes(axes, live(shares(study.first.percent / 100))[axes])


def individual_choice(study: Study) -> Choice:
    """The choice of one of the rows drawn, opening on the farthest in the first plane."""
    start = np.hypot(*study.points[study.drawn, :2].T).argmax()
    return Choice("individu", say("chart.individual"), study.rows[study.drawn], int(start))


def cloud(study: Study, axes: Value, titles: Value, column: str | None) -> Panel:
    """Coloured by the text `column`. A row with filled cells is circled."""
    title = None if column is None else say("report.map.by_group", column=column)
    return individuals_map(
        live(study.points)[:, axes],
        study.rows,
        titles,
        title=title,
        groups=None if column is None else study.groups[column],
        hollow=study.circled if study.circled.any() else None,
        shape=(0.9, 1.05),
    )


def offer(panel: Panel, study: Study, individual: Choice, axes: Value) -> Value:
    """Let a tap pick an individual, and mark it. Returns its two coordinates."""
    # Only the rows that are drawn travel with the page.
    points = live(study.points[study.drawn])[:, axes]
    at = points[individual]
    panel.points(at[0], at[1], "pick", radius=3.5)
    panel.points(at[0], at[1], "pick", radius=8, hollow=True)
    panel.pick({individual: np.arange(len(study.drawn))}, points[:, 0], points[:, 1])
    return at
