"""Plane geometry for panels. Every argument may be live."""

from typing import Any

import numpy as np

from planches.plate import Axis, Panel, Value, live


def plane(
    title: Value, description: str, reach: float, x: Value = None, y: Value = None, **options: Any
) -> Panel:
    """A square at equal scale, from −`reach` to `reach`, with its two axes through the origin."""
    axes = Axis(-reach, reach, x), Axis(-reach, reach, y)
    panel = Panel(title, description, *axes, equal=True, **options)
    panel.hline(0, "grey")
    panel.vline(0, "grey")
    return panel


def direction(angle: Value) -> Value:
    """The unit vector (2,) or vectors (2 × n) at `angle` radians."""
    return live([np.cos(angle), np.sin(angle)])


def ellipse(matrix: Value = ((1, 0), (0, 1)), radii: Value = 1) -> tuple[Value, Value]:
    """x and y of the circles of these radii, mapped by a 2 × 2 matrix: for `line` or `polygon`."""
    points = live(matrix) @ direction(np.linspace(0, 2 * np.pi, 73))
    scale = live(radii).reshape(-1, 1)
    return scale * points[0], scale * points[1]


def arc(start: Value, end: Value, radius: Value) -> tuple[Value, Value]:
    """x and y of an arc around the origin, between two angles in radians."""
    points = radius * direction(start + (end - start) * np.linspace(0, 1, 26))
    return points[0], points[1]


def vector(
    panel: Panel, tip: Value, name: Value, color: str, gap: float = 13, **style: Any
) -> None:
    """An arrow from the origin, named `gap` pixels beyond its tip. `tip` is (2,) or 2 × n."""
    x, y = tip[0], tip[1]
    angle = np.arctan2(y, x)
    panel.arrows(0, 0, x, y, color, **{"width": 2.2, **style})
    beyond = {"dx": gap * np.cos(angle), "dy": -gap * np.sin(angle)}
    panel.text(x, y, name, color, bold=True, halo=True, opacity=style.get("opacity", 1), **beyond)
