"""A blank panel, for drawings that need no axes."""

from planches.plate import Axis, Panel, Value


def sheet(
    title: Value,
    description: str,
    x: tuple[float, float],
    y: tuple[float, float],
    table: dict[str, Value],
    margin: int = 0,
) -> Panel:
    """At equal scale, `x` running from left to right and `y` from bottom to top."""
    sides: dict[str, Value] = dict.fromkeys(("left", "right", "top", "bottom"), margin)
    axes = Axis(*x, ticks=[]), Axis(*y, ticks=[])
    return Panel(title, description, axes[0], axes[1], equal=True, table=table, **sides)
