"""Panels along a ridge path, for the explainer and for a user's table."""

from collections.abc import Mapping, Sequence

import numpy as np

from planches.locale import say
from planches.plate import Aligns, Axis, Panel, Slider, text, text_width

from ..maths.arrays import Matrix, Vector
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


def coefficient_paths(
    k: Slider, coefficients: Matrix, names: Sequence[str], truth: Vector | None = None
) -> Panel:
    """One curve per column of `coefficients`, named at its left end."""
    known = np.zeros(1) if truth is None else truth
    low, high = min(coefficients.min(), known.min(), 0), max(coefficients.max(), known.max(), 0)
    margin = 0.12 * (high - low) or 1
    current = k.pick(coefficients)
    room = 1.1 * max(map(text_width, names)) + 8  # pixels, for the names in bold
    panel = Panel(
        say("chart.ridge.paths_title"),
        say("chart.ridge.paths_description"),
        _penalty_axis(k, room / (_PLOT_WIDTH - room)),
        Axis(low - margin, high + margin, say("chart.ridge.coefficient")),
        table={_letter(k): k.values} | dict(zip(names, coefficients.T, strict=True)),
    )
    colours = [GROUPS[j % len(GROUPS)] for j in range(len(names))]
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
            truth.max(),
            say("chart.ridge.truth"),
            align="left",
            dx=3,
            dy=-10,
            halo=True,
        )
    panel.points(k, current, colours)
    gap = _LABEL_GAP * (high - low + 2 * margin)
    heights = _spread(coefficients[0], gap)
    above = np.argsort(np.argsort(-heights))
    heights = np.minimum(heights, high + margin / 2 - gap * above)  # clear of the axis's title
    panel.text(k.values[0], heights, names, colours, align="right", dx=-6, bold=True, halo=True)
    panel.pick({k: np.arange(len(k.values))}, k.values, panel.y.low, k.values, panel.y.high)
    return panel


def error_curves(k: Slider, errors: Mapping[str, Vector], best: int) -> Panel:
    """One or two error curves by name. The first is the one to minimise, at position `best`."""
    curves = list(errors.values())
    top = 1.15 * max(curve.max() for curve in curves)
    panel = Panel(
        say("chart.ridge.error_title"),
        say("chart.ridge.error_description"),
        _penalty_axis(k),
        Axis(0, top, say("chart.ridge.error")),
        table={_letter(k): k.values, **errors},
    )
    styles = [("pick", ()), ("high", (5, 3))][: len(curves)]
    colours = [colour for colour, _ in styles]
    for curve, (colour, dash) in zip(curves, styles, strict=False):
        panel.line(k.values, curve, colour, width=2.2, dash=dash)
    lowest = k.values[best], curves[0][best]
    panel.points(*lowest, "ink", radius=6, hollow=True)
    panel.vline(k, "ink")
    panel.points(k, k.pick(np.transpose(curves)), colours)
    starts, shifts = [curve[0] for curve in curves], [-11, 12][: len(curves)]
    if len(curves) == 1 and starts[0] > 0.75 * top:  # The minimum is named up there.
        shifts = [12]
    named = (k.values[0], starts, list(errors), colours)
    panel.text(*named, align="left", dx=3, dy=shifts, bold=True, halo=True)
    side: Aligns = "right" if best > len(k.values) / 2 else "left"
    note = text(say("chart.ridge.minimum", letter="{0}", penalty="{1:.2g}"), _letter(k), lowest[0])
    panel.segments(*lowest, lowest[0], 0.9 * top, "ink", width=0.7, dash=(2, 2))
    panel.text(lowest[0], 0.9 * top, note, align=side, dy=-8, halo=True)
    panel.pick({k: np.arange(len(k.values))}, k.values, 0, k.values, top)
    return panel
