"""The scree plot."""

from typing import Unpack

import numpy as np

from planches.locale import say
from planches.plate import Axis, Panel, PanelOptions, Texts, Value, live, tabulate

from .formats import shares
from .maps import bounds


def scree(
    eigenvalues: Value,
    *,
    kept: Value | None = None,
    chance: Value | None = None,
    title: Texts | None = None,
    description: str | None = None,
    most: int = 20,
    with_shares: bool = True,
    **options: Unpack[PanelOptions],
) -> Panel:
    """The first `most` eigenvalues, with their shares where these fit. Past `kept`, in grey.

    `chance` is what independent variables would give: a dashed line.
    """
    title = say("chart.scree.title") if title is None else title
    description = say("chart.scree.description") if description is None else description
    everything = live(eigenvalues)
    values = everything[:most]
    parts, axes = values / everything.sum(), np.arange(1, len(values) + 1)
    highest = max(
        bounds(np.column_stack([values, values]))[1, 0], 0 if chance is None else chance[0]
    )
    ticks = axes if len(axes) <= 12 else axes[::2]
    whole = len(axes) == len(everything)
    across = say("chart.scree.axis") if whole else say("chart.scree.first_axes", count=len(axes))
    options.setdefault(
        "table",
        {
            say("chart.axis"): axes,
            say("chart.eigenvalue"): values,
            say("chart.scree.percent"): 100 * parts,
        },
    )
    panel = Panel(
        title,
        description,
        Axis(0.4, len(axes) + 0.6, across, ticks=ticks, grid=False),
        Axis(0, 1.12 * highest, say("chart.scree.eigenvalue")),
        **options,
    )
    panel.bars(
        axes, values, "variable" if kept is None else np.where(axes <= kept, "variable", "grey")
    )
    if chance is not None:
        panel.line(axes, chance[:most], "muted", width=1.2, dash=(4, 3))
        above = np.minimum(np.maximum(chance[len(axes) - 1], values[-1]), 0.92 * highest)
        dy = -24 if with_shares else -16  # clear of the last share
        panel.text(
            panel.x.high, above, say("chart.scree.chance"), "muted", align="right", dy=dy, halo=True
        )
    if with_shares and len(axes) <= 10:
        panel.text(axes, values, tabulate(lambda parts: shares(parts, 0), parts), dy=-9, halo=True)
    return panel
