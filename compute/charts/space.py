"""Space seen in parallel projection, for panels. Every argument but the bounds may be live."""

from typing import Unpack

import numpy as np

from planches.plate import FrameOptions, Panel, Texts, Value, live

from .sheet import blank


def stage(
    title: Texts,
    description: str,
    reach: float,
    heights: tuple[float, float] | None = None,
    **options: Unpack[FrameOptions],
) -> Panel:
    """A panel at equal scale with no axes: ±`reach` across, and `heights` (or as much) upward."""
    return blank(title, description, (-reach, reach), heights or (-reach, reach), **options)


def camera(turn: Value, tilt: Value) -> Value:
    """The rotation whose rows point right, up and at the reader, for angles in radians.

    At (0, 0), x points right, z up and y away. `turn` spins the scene anticlockwise about z;
    `tilt` raises the eye, which looks straight down at π/2.
    """
    cos, sin, level, raised = np.cos(turn), np.sin(turn), np.cos(tilt), np.sin(tilt)
    return live(
        [
            [cos, -sin, 0],
            [raised * sin, raised * cos, level],
            [-level * sin, -level * cos, raised],
        ]
    )


def seen(points: Value, view: Value) -> tuple[Value, Value]:
    """x and y on the panel of `points` (… × 3) through a `camera`. Depth is `points @ view[2]`."""
    flat = live(points) @ view[:2].T
    return flat[..., 0], flat[..., 1]


def floor(panel: Panel, view: Value, radius: float, step: float = 0.5) -> None:
    """A squared disc in the plane z = 0. It is round, so it keeps its outline as it turns."""
    angles = np.linspace(0, 2 * np.pi, 49)
    rim = radius * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    across = step * np.arange(1 - np.ceil(radius / step), np.ceil(radius / step))
    along, flat = np.sqrt(radius**2 - across**2), 0 * across
    ends = np.hstack([[across, along, flat], [along, across, flat]]).T
    starts = np.hstack([[across, -along, flat], [-along, across, flat]]).T
    panel.polygon(*seen(rim, view), "grey", opacity=0.13)
    panel.segments(*seen(starts, view), *seen(ends, view), "grey", width=0.6, opacity=0.55)
