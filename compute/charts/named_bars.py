"""Horizontal bars under their names."""

import math

import numpy as np

from planches.locale import say
from planches.plate import Axis, Names, Panel, Texts, Value, live, tabulate, text, text_width

from .names import NAME_WIDTH, shortened

_FRAME, _TALLEST = 48, 330  # pixels: the margins, and the height past which rows tighten


def named_bars(
    title: Texts,
    description: str,
    names: Names,
    values: Value,
    axis: Axis,
    colours: Texts,
    *,
    format: str | None = None,
    headings: tuple[str, str] | None = None,
) -> Panel:
    """Bar i lies at y = i. `names` and `values` may be live; `format` writes the values too."""
    values, rows = live(values), np.arange(len(names))
    headings = headings or (say("chart.variable"), say("chart.value"))
    widths: list[float] = []

    def cut(names: Value) -> list[str]:
        short = shortened(names, NAME_WIDTH)
        widths.extend(map(text_width, short))
        return short

    short = tabulate(cut, names)
    panel = Panel(
        title,
        description,
        axis,
        Axis(len(rows) - 0.4, -0.6, ticks=[]),
        height=_FRAME + min(28 * len(rows), max(_TALLEST - _FRAME - 40, 16 * len(rows))),
        left=math.ceil(max(widths)) + 10,
        right=16 if format is None else 54,
        table=dict(zip(headings, (names, values), strict=True)),
    )
    base = axis.low if axis.log else 0
    panel.vline(base, "grey")
    panel.rects(base, rows - 0.32, values, rows + 0.32, colours, opacity=0.85)
    panel.text(axis.low, rows, short, align="right", dx=-7)
    if format is not None:
        numbers = text(f"{{:{format}}}", values)
        panel.text(axis.high, rows, numbers, "muted", align="right", dx=panel.right - 2)
    return panel


def signed(values: Value) -> Value:
    """Blue above zero, red below."""
    return np.where(live(values) < 0, "low", "high")
