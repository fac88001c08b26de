"""A slider seen along a panel's horizontal axis."""

from collections.abc import Sequence

import numpy as np

from planches.french import number
from planches.plate import Axis, Numbers, Panel, Slider, Texts, Value


def degrees_axis(
    low: float, high: float, title: str, ticks: Sequence[int] | Value, *, grid: bool = True
) -> Axis:
    labels = [f"{number(tick)}°" for tick in ticks]
    return Axis(low, high, title, ticks=ticks, labels=labels, grid=grid)


def scrub(panel: Panel, slider: Slider) -> None:
    """Let a tap, at any height, move `slider` to the nearest of its values."""
    x = slider.values
    panel.pick({slider: np.arange(len(x))}, x, panel.y.low, x, panel.y.high)


def gauge(panel: Panel, x: Numbers, height: Numbers, colour: Texts) -> None:
    """The current point of a curve, on a band that rises to it from zero."""
    panel.segments(x, 0, x, height, colour, width=9, opacity=0.35)
    panel.points(x, height, "pick", radius=5.5)
