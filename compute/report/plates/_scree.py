"""What the reports of all methods show and say of their eigenvalues."""

import numpy as np

from planches.locale import number, say
from planches.plate import Axis, Panel, Slider

from ...maths.arrays import Vector
from ...maths.significance.chance_axes import Standing
from ..sentences import counted

MOST_AXES = 20


def cumulative_panel(kept: Slider, parts: Vector) -> Panel:
    axes = np.arange(len(parts) + 1)
    heights = np.concatenate([[0], parts])
    ticks = axes if len(axes) <= 13 else axes[::2]
    panel = Panel(
        say("report.scree.cumulative_title"),
        say("report.scree.cumulative_description"),
        Axis(0, len(parts) + 0.4, say("report.scree.kept_axis"), ticks=ticks, grid=False),
        Axis(0, 1.04, say("report.scree.share_axis"), ticks=np.linspace(0, 1, 5), format=".0%"),
        table={
            say("report.scree.kept"): axes[1:],
            say("report.scree.cumulative_percent"): 100 * parts,
        },
    )
    panel.line(axes, heights, "variable")
    panel.points(axes[1:], parts, "variable", radius=2.5)
    part = kept.pick(parts)
    panel.segments([0, kept], [part, 0], kept, part, "pick", dash=(3, 2))
    panel.points(kept, part, "pick", radius=5)
    return panel


def axes_verdict(standing: Standing) -> str:
    told = [counted("report.scree.verdict", standing.retained)]
    if standing.close is not None:
        passes = standing.close < standing.retained
        key = "report.scree.close_pass" if passes else "report.scree.close_miss"
        told.append(say(key, axis=standing.close + 1, share=number(standing.close_p_value, ".0%")))
    return " ".join(told)
