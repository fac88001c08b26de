"""A map of the cities, and the first axis of a plane cloud that the reader is changing."""

import numpy as np

from planches.plate import Columns, Panel, Texts, Value, live

from ...charts.plane import direction
from ...charts.sheet import sheet


def city_map(title: Texts, description: str, table: Columns) -> Panel:
    """In km, with a scale bar."""
    panel = sheet(title, description, (-620, 620), (-570, 570), table)
    panel.segments(-590, -540, -390, -540, "muted", width=1.5)
    panel.text(-490, -540, "200\u00a0km", "muted", dy=-10)
    return panel


def first_axis(sigma: Value) -> Value:
    """The leading unit eigenvector of a symmetric 2 × 2 matrix."""
    return live(direction(np.arctan2(2 * sigma[0, 1], sigma[0, 0] - sigma[1, 1]) / 2))
