"""Blank panels, for drawings that need no axes."""

from typing import Unpack

from planches.plate import Axis, Columns, FrameOptions, Panel, Texts

Span = tuple[float, float]


def blank(
    title: Texts, description: str, x: Span, y: Span, **options: Unpack[FrameOptions]
) -> Panel:
    """At equal scale, `x` running from left to right and `y` from bottom to top."""
    return Panel(title, description, Axis(*x, ticks=[]), Axis(*y, ticks=[]), equal=True, **options)


def sheet(
    title: Texts,
    description: str,
    x: Span,
    y: Span,
    table: Columns,
    margin: int = 0,
    wide: bool = False,
) -> Panel:
    """A `blank` panel with the same margin on all sides."""
    sides = FrameOptions(left=margin, right=margin, top=margin, bottom=margin, table=table)
    return blank(title, description, x, y, **sides | FrameOptions(wide=wide))
