"""Parts of the plates that average squares or products of deviations."""

import numpy as np

from planches.plate import Axis, Numbers, Panel, Value, text

PUPILS = ["Anne", "Ben", "Cléo", "Dan", "Elsa", "Félix", "Zoé"]
MATHS = np.array([4.0, 7, 9, 12, 13, 15])  # of all but Zoé
DRAGGED = np.arange(len(PUPILS)) == len(PUPILS) - 1  # Zoé


def pupils(panel: Panel, x: Value, y: Numbers) -> None:
    """The pupils' dots, with the dragged one larger and orange."""
    panel.points(x, y, np.where(DRAGGED, "pick", "individual"), radius=np.where(DRAGGED, 6.5, 4))


def mean_of_areas(
    title: str, description: str, axis: Axis, areas: Value, colours: Value, name: str, height: int
) -> Panel:
    """A bar for each pupil's area, then a bar for their mean, which is called `name`."""
    count = len(PUPILS)
    places = [*range(count), count + 0.4]
    heights = np.concatenate([areas, areas.mean().reshape(1)])
    panel = Panel(
        title,
        description,
        Axis(-0.6, count + 1.2, ticks=places, labels=[*PUPILS, name], grid=False),
        axis,
        height=height,
        right=4,
        table={"Élève": PUPILS, "Aire": areas},
    )
    panel.hline(0)
    panel.rects(panel.x.low, 0, panel.x.high, heights[-1], "ink", opacity=0.1)
    panel.bars(places, heights, np.concatenate([colours, ["ink"]]), opacity=0.9)
    above = np.where(heights < 0, 10, -9)
    last = np.arange(count + 1) == count
    panel.text(places, heights, text("{:.1f}", heights), dy=above, bold=last)
    return panel
