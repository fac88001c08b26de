"""One panel, with a point to drag."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point


def plate():
    point = Point("p", "Point orange", (1, 0.5), x=(-3, 3), y=(-3, 3))
    panel = Panel(
        "Le plan", "Un point et l'origine.", Axis(-3, 3, "x"), Axis(-3, 3, "y"), equal=True
    )
    panel.segments(0, 0, point[0], point[1], "individual")
    panel.points(point[0], point[1], "pick", radius=6)
    panel.drag(point)
    length = np.sqrt(point @ point)
    values = {"length": length, "gap": Check(length, np.hypot(point[0], point[1]))}
    return Plate([panel], [point], values, {"start": [1, 0.5]})
