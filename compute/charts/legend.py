"""A legend above a panel's axes, where its marks cannot be taken for data."""

from collections.abc import Sequence
from dataclasses import dataclass

from planches.plate import Panel, Shape, text_width

TOP = 44  # the `top` of a panel with a title on its vertical axis, then a legend
_STROKE, _GAP = 26, 16  # pixels


@dataclass(frozen=True)
class Entry:
    """A curve's name and style, and the `shape` of the point that runs along it, if any."""

    name: str
    colour: str
    width: float
    dash: Sequence[float] = ()
    shape: Shape | None = None


def legend(panel: Panel, entries: Sequence[Entry]) -> None:
    """One line in the top margin of `panel`, whose axes are linear."""
    across = (panel.x.high - panel.x.low) / panel.inner_width
    y = panel.y.high + 14 * (panel.y.high - panel.y.low) / panel.inner_height
    x = panel.x.low
    for entry in entries:
        end = x + _STROKE * across
        panel.segments(x, y, end, y, entry.colour, width=entry.width, dash=entry.dash)
        if entry.shape:
            panel.points((x + end) / 2, y, entry.colour, shape=entry.shape, radius=4)
        panel.text(end, y, entry.name, align="left", dx=5)
        x = end + (5 + text_width(entry.name) + _GAP) * across
