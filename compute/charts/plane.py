"""Plane geometry for panels. Every argument may be live."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from planches.plate import (
    Axis,
    FrameOptions,
    Names,
    Numbers,
    Panel,
    StrokeOptions,
    Texts,
    Value,
    fixed,
    live,
    text_width,
)

_DETOURS = np.radians([0, 45, -45, 90, -90, 135, -135, 180])
_LINE = 15  # pixels


def plane(
    title: Texts,
    description: str,
    reach: float,
    x: Texts | None = None,
    y: Texts | None = None,
    **options: Unpack[FrameOptions],
) -> Panel:
    """A square at equal scale, from −`reach` to `reach`, with its two axes through the origin."""
    axes = Axis(-reach, reach, x), Axis(-reach, reach, y)
    panel = Panel(title, description, *axes, equal=True, **options)
    crosshair(panel, "grey")
    return panel


def crosshair(panel: Panel, color: str = "muted", **style: Unpack[StrokeOptions]) -> None:
    """The two axes through the origin."""
    panel.hline(0, color, **style)
    panel.vline(0, color, **style)


def direction(angle: Value | float) -> Value:
    """The unit vector (2,) or vectors (2 × n) at `angle` radians."""
    return live([np.cos(angle), np.sin(angle)])


def turning(angle: Value) -> Value:
    """The matrix that turns the plane anticlockwise by `angle` radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return live([[cos, -sin], [sin, cos]])


def ellipse(matrix: Numbers = ((1, 0), (0, 1)), radii: Numbers = 1) -> tuple[Value, Value]:
    """x and y of the circles of these radii, mapped by a 2 × 2 matrix: for `line` or `polygon`."""
    points = live(matrix) @ direction(np.linspace(0, 2 * np.pi, 73))
    scale = live(radii).reshape(-1, 1)
    return scale * points[0], scale * points[1]


def arc(start: Value | float, end: Value | float, radius: Value | float) -> tuple[Value, Value]:
    """x and y of an arc around the origin, between two angles in radians."""
    points = radius * direction(start + (end - start) * np.linspace(0, 1, 26))
    return points[0], points[1]


def vector(panel: Panel, tip: Value, name: Texts, color: str, gap: float = 13) -> None:
    """An arrow from the origin, named `gap` pixels beyond its tip. `tip` is (2,) or 2 × n."""
    x, y = tip[0], tip[1]
    angle = np.arctan2(y, x)
    panel.arrows(0, 0, x, y, color, width=2.2)
    dx, dy = gap * np.cos(angle), -gap * np.sin(angle)
    panel.text(x, y, name, color, bold=True, halo=True, dx=dx, dy=dy)


def name_tips(
    panel: Panel,
    tips: Numbers,
    names: Names,
    colors: Texts,
    toward: Numbers | None = None,
    gap: Numbers = 8,
) -> None:
    """Name a few moving points (2 × n) so that the names never meet, even when the points do.

    A name lies `gap` pixels from its point, at the angle `toward` (by default, away from the
    origin) or as near to it as earlier names and the panel's edges allow. A NaN point has none.
    """
    tips = live(tips)
    wanted = np.arctan2(tips[1], tips[0]) if toward is None else live(toward)
    angles = wanted[:, None] + _DETOURS
    halves = np.array([text_width(str(fixed(name))) / 2 + 2 for name in names])[:, None]
    room = live(gap).reshape(-1, 1)
    dx, dy = (halves + room) * np.cos(angles), -(_LINE / 2 + room) * np.sin(angles)
    left, top = panel.pixels(tips[0], tips[1])
    x, y = left[:, None] + dx, top[:, None] + dy
    across, down = panel.inner_width / 2, panel.inner_height / 2
    outside = np.abs(x - panel.left - across) > across - halves
    outside |= np.abs(y - panel.top - down) > down - _LINE / 2
    chosen: list[Value | np.intp] = []
    for i in range(len(names)):
        blocked = outside[i]
        for j, spot in enumerate(chosen):
            beside = np.abs(x[i] - x.ravel()[spot]) < halves[i] + halves[j]
            blocked |= beside & (np.abs(y[i] - y.ravel()[spot]) < _LINE)
        chosen.append(i * len(_DETOURS) + np.argmin(blocked))
    dx, dy = dx.ravel()[live(chosen)], dy.ravel()[live(chosen)]
    panel.text(tips[0], tips[1], live(list(names)), colors, bold=True, halo=True, dx=dx, dy=dy)


def right_angle(corner: Value | float, first: Value, second: Value, side: float) -> Value:
    """The three points (3 × 2, or 3 × 3 in space) that mark the angle between two unit vectors."""
    return corner + side * live([first, first + second, second])


def cast_shadow(
    panel: Panel, tip: Value, foot: Value | Sequence[Value | float], color: Texts
) -> None:
    """A band from the origin to `foot`, the projection of `tip`, and dashes between the two."""
    panel.segments(0, 0, foot[0], foot[1], color, width=9, opacity=0.35)
    panel.segments(foot[0], foot[1], tip[0], tip[1], dash=(4, 3))


def rails(panel: Panel, directions: Value, color: Texts, **style: Unpack[StrokeOptions]) -> None:
    """The lines through the origin of a `plane` that carry unit vectors, (2,) or 2 × n."""
    x, y = 2 * panel.x.high * directions
    usual = StrokeOptions(width=0.8, opacity=0.7, clip=True)
    panel.segments(-x, -y, x, y, color, **usual | style)
