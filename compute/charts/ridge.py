"""Panels along a ridge path, for the explainer and for a user's table.

Paths, names and errors may follow a choice among tables.
"""

from collections.abc import Mapping

import numpy as np

from planches.locale import say
from planches.plate import (
    Axis,
    Numbers,
    Panel,
    Slider,
    Texts,
    Value,
    fixed,
    live,
    tabulate,
    text,
    text_width,
)
from planches.plate.live import is_live
from planches.plate.reach import possible

from ..maths.arrays import Vector
from .names import GROUPS

_PLOT_WIDTH = 260  # pixels, at the least
_LABEL_GAP = 0.065  # of the panel's height: one line of text


def _letter(k: Slider) -> str:
    """The penalty's letter, with which its slider's label ends."""
    return k.label.split()[-1]


def _penalty_axis(k: Slider, room: float = 0) -> Axis:
    """With `room` to spare on its left, as a share of the path's length."""
    low, high = k.values[0], k.values[-1]
    ticks = Axis(low, high, log=True).marks()[0][:: 2 if room > 0.3 else 1]
    return Axis(
        low * (low / high) ** room,
        high,
        say("chart.ridge.penalty", letter=_letter(k)),
        log=True,
        ticks=ticks,
    )


def _spread(heights: Vector, gap: float) -> Vector:
    """The nearest heights that are `gap` apart, in the same order."""
    order = np.argsort(heights)
    steps = gap * np.arange(len(heights))
    wanted = heights[order] - steps
    upward, downward = np.maximum.accumulate(wanted), np.minimum.accumulate(wanted[::-1])[::-1]
    return np.asarray((upward + downward) / 2 + steps)[np.argsort(order)]


def _label_heights(starts: Vector, gap: float, ceiling: float) -> Vector:
    """Beside the start of each path that is drawn, clear of each other and of the axis's title."""
    drawn, result = ~np.isnan(starts), np.array(starts)
    heights = _spread(starts[drawn], gap)
    result[drawn] = np.minimum(heights, ceiling - gap * np.argsort(np.argsort(-heights)))
    return result


def coefficient_paths(
    k: Slider, coefficients: Value, names: Texts, truth: Value | None = None
) -> Panel:
    """One curve per column of `coefficients`, named at its left end. One of NaN is left out."""
    reached = [0, *possible(coefficients), *possible(0 if truth is None else truth)]
    low, high = np.nanmin(reached), np.nanmax(reached)
    margin = 0.12 * (high - low) or 1
    current = k.pick(coefficients)
    room = 1.1 * max(map(text_width, possible(names))) + 8  # pixels, for the names in bold
    panel = Panel(
        say("chart.ridge.paths_title"),
        say("chart.ridge.paths_description"),
        _penalty_axis(k, room / (_PLOT_WIDTH - room)),
        Axis(low - margin, high + margin, say("chart.ridge.coefficient")),
        table={_letter(k): k.values}
        | {
            str(name): path for name, path in zip(fixed(names), coefficients.T, strict=True) if name
        },
    )
    colours = [GROUPS[j % len(GROUPS)] for j in range(coefficients.shape[1])]
    panel.hline(0)
    for path, colour in zip(coefficients.T, colours, strict=True):
        panel.line(k.values, path, colour)
    if truth is not None:
        reach = k.values[len(k.values) // 12]
        panel.segments(k.values[0], truth, reach, truth, colours, width=2.4, dash=(4, 2))
    panel.vline(k, "ink")
    if truth is not None:
        panel.text(
            k.values[0],
            np.nanmax(truth),
            say("chart.ridge.truth"),
            align="left",
            dx=3,
            dy=-10,
            halo=True,
        )
    panel.points(k, current, colours)
    gap = _LABEL_GAP * (high - low + 2 * margin)
    heights = tabulate(_label_heights, coefficients[0], gap, high + margin / 2)
    panel.text(k.values[0], heights, names, colours, align="right", dx=-6, bold=True, halo=True)
    panel.pick({k: np.arange(len(k.values))}, k.values, panel.y.low, k.values, panel.y.high)
    return panel


def error_curves(k: Slider, errors: Mapping[str, Value], best: Numbers, unit: Numbers = 1) -> Panel:
    """One or two error curves by name. The first is the one to minimise, at position `best`.

    A live `unit` gives each table its own scale: the axis counts in it, and its ticks follow.
    """
    curves = live(list(errors.values())) / unit
    top = 1.15 * max(possible(curves))
    ticks, labels = Axis(0, top).marks()
    panel = Panel(
        say("chart.ridge.error_title"),
        say("chart.ridge.error_description"),
        _penalty_axis(k),
        Axis(
            0, top, say("chart.ridge.error"), labels=[""] * len(ticks) if is_live(unit) else labels
        ),
        left=26 if is_live(unit) else None,
        table={_letter(k): k.values, **errors},
    )
    if is_live(unit):
        panel.text(
            k.values[0], ticks, text("{:.0f}", live(unit) * ticks), "muted", align="right", dx=-5
        )
    styles = [("pick", ()), ("high", (5, 3))][: len(curves)]
    colours = [colour for colour, _ in styles]
    for curve, (colour, dash) in zip(curves, styles, strict=False):
        panel.line(k.values, curve, colour, width=2.2, dash=dash)
    lowest = live(k.values)[best], live(curves[0])[best]
    panel.points(*lowest, "ink", radius=6, hollow=True)
    panel.vline(k, "ink")
    panel.points(k, k.pick(curves.T), colours)
    # The minimum is named at the top, and the ticks are under the floor.
    starts = curves[:, 0]
    below = (starts > 0.75 * top) if len(curves) == 1 else (starts > 0.1 * top) & [False, True]
    named = (k.values[0], starts, list(errors), colours)
    panel.text(*named, align="left", dx=3, dy=np.where(below, 12, -11), bold=True, halo=True)
    side = np.where(live(best) > len(k.values) / 2, "right", "left")
    note = text(say("chart.ridge.minimum", letter="{0}", penalty="{1:.2g}"), _letter(k), lowest[0])
    panel.segments(*lowest, lowest[0], 0.9 * top, "ink", width=0.7, dash=(2, 2))
    panel.text(lowest[0], 0.9 * top, note, align=side, dy=-8, halo=True)
    panel.pick({k: np.arange(len(k.values))}, k.values, 0, k.values, top)
    return panel
