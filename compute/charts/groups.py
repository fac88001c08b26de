"""Individuals in groups, told apart by colour and by shape. Coordinates may be live."""

from collections.abc import Sequence

import numpy as np

from planches.plate import Axis, Panel, Value, live

from ..maths.arrays import Indices, Vector
from .maps import SHAPES
from .names import GROUPS

COLOURS = np.array([GROUPS[3], GROUPS[1], GROUPS[0]])


def members(panel: Panel, points: Value, groups: Indices, radius: float = 2.4) -> None:
    """A small mark for each row of `points` (n × 2)."""
    for group in np.unique(groups):
        x, y = live(points)[np.flatnonzero(groups == group)].T
        colour, shape = COLOURS[group], SHAPES[group]
        panel.points(x, y, colour, shape=shape, radius=radius, opacity=0.7, clip=True)


def ring(panel: Panel, points: Value, which: Value) -> None:
    """A ring around the rows for which `which` holds."""
    x, y = live(points).T
    panel.points(np.where(which, x, np.nan), y, radius=4.6, hollow=True, opacity=0.75, clip=True)


def counts(scores: Value, second: Value, edges: Vector) -> Value:
    """Two histograms (2 × bins), the second of the rows in `second`. End bins take what is past."""
    bins = np.searchsorted(edges[1:-1], scores)
    inside = bins[:, None] == np.arange(len(edges) - 1)
    totals: Value = np.stack([~second, second]).astype(float) @ inside.astype(float)
    return totals


def facing_histograms(
    title: str,
    description: str,
    axis: Axis,
    heights: Value,
    tallest: float,
    names: Sequence[str],
    colours: Sequence[str],
) -> Panel:
    """The two rows of `heights`, in equal bins across `axis`: one upward and one downward."""
    heights = live(heights)
    edges = np.linspace(axis.low, axis.high, heights.shape[1] + 1)
    middles = (edges[1:] + edges[:-1]) / 2
    panel = Panel(
        title,
        description,
        axis,
        Axis(-tallest, tallest, ticks=[]),
        left=12,
        table={"Milieu de la classe": middles, names[0]: heights[0], names[1]: heights[1]},
    )
    for row, side in enumerate((1, -1)):
        width = 0.86 * (edges[1] - edges[0])
        panel.bars(middles, side * heights[row], colours[row], width=width, opacity=0.85)
    panel.hline(0, "grey")
    corners = 0.9 * tallest * np.array([1, -1])
    panel.text(axis.low, corners, list(names), list(colours), align="left", bold=True, halo=True)
    return panel
