"""The individuals' map of a report, and picking a point on it."""

import numpy as np

from planches.plate import Choice, Panel, Value, live

from ..charts.maps import individuals_map
from .study import Study


def cloud(study: Study, axes: Value, titles: Value, column: str | None) -> Panel:
    """Coloured by the text `column`. A row with filled cells is circled."""
    title = "Le nuage des individus" if column is None else f"Les individus, selon {column}"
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
