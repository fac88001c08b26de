"""A blank panel, for drawings that need no axes."""

from planches.plate import Axis, Columns, FrameOptions, Panel, Texts


def sheet(
    title: Texts,
    description: str,
    x: tuple[float, float],
    y: tuple[float, float],
    table: Columns,
    margin: int = 0,
) -> Panel:
    """At equal scale, `x` running from left to right and `y` from bottom to top."""
    sides = FrameOptions(left=margin, right=margin, top=margin, bottom=margin, table=table)
    axes = Axis(*x, ticks=[]), Axis(*y, ticks=[])
    return Panel(title, description, *axes, equal=True, **sides)
