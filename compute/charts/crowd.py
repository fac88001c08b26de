"""Ways to show a cloud that has too many points to name, or to draw."""

from typing import Any

import numpy as np

from planches.plate import Entries, Panel, Value, live, picture, tabulate

from ..maths.arrays import Mask, Matrix, Vector
from ..maths.eigen import symmetric_eigen
from ..maths.scaling import covariance
from .limits import EXTREMES
from .plane import ellipse

TEAL, VIOLET = (45, 160, 150), (150, 115, 210)  # densities of individuals, and of variables
GREY = (140, 140, 140)  # that of several groups together, whose colours are taken


def outermost(
    count: int, points: Value, *columns: Entries, first: Value | None = None
) -> tuple[Value, ...]:
    """`points` and `columns`, cut to `count` rows: row `first`, then the farthest from 0."""
    if len(points) <= count:
        return tuple(map(live, (points, *columns)))

    def cut(first: int, points: Matrix, *columns: Any) -> tuple[Any, ...]:
        distances = np.where(np.arange(len(points)) == first, np.inf, np.hypot(*points.T))
        kept = np.argsort(-distances, kind="stable")[:count]
        return tuple(column[kept] for column in (points, *columns))

    return tuple(tabulate(cut, -1 if first is None else first, points, *columns))


def dot_style(count: int) -> dict[str, Any]:
    return {"radius": 3.5} if count <= 150 else {"radius": 2.2, "opacity": 0.55}


def outline(panel: Panel, points: Value, members: Mask, colour: str) -> None:
    """A group's ellipse, two standard deviations from its mean."""

    def shape(points: Matrix) -> tuple[Vector, Matrix]:
        eigen = symmetric_eigen(covariance(points[members]))
        return points[members].mean(axis=0), eigen.vectors * np.sqrt(eigen.values.clip(0))

    centre, matrix = tabulate(shape, points)
    x, y = ellipse(matrix, 2)
    panel.line(x + centre[0], y + centre[1], colour, width=1.4)


def encircle(panel: Panel, points: Value, which: Value) -> None:
    x, radius = np.where(which, points[:, 0], np.nan), 6 if len(points) < EXTREMES else 4
    panel.points(x, points[:, 1], "grey", radius=radius, hollow=True)


def density(panel: Panel, points: Value, tint: tuple[int, int, int] = TEAL) -> None:
    x, y = panel.x, panel.y

    def levels(points: Matrix) -> Matrix:
        bins = panel.inner_height // 5, panel.inner_width // 5
        ranges = (y.low, y.high), (x.low, x.high)
        counts = np.histogram2d(points[:, 1], points[:, 0], bins, ranges)[0][::-1]
        return np.asarray(np.log1p(counts) / np.log1p(counts.max())).round(2)

    palette = [(*tint, 0), (*tint, 255)]
    panel.images(x.low, y.high, x.high, y.low, picture(tabulate(levels, points), palette))
