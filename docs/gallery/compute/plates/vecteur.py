import numpy as np

from planches.plate import Axis, Panel, Plate, Point


def plate():
    u = Point("u", "Vecteur", (2, 1), x=(-3, 3), y=(-2, 2), step=0.1)
    panel = Panel("Le plan", "Un vecteur.", Axis(-3.5, 3.5), Axis(-2.5, 2.5), equal=True)
    panel.arrows(0, 0, u[0], u[1], "pick")
    panel.drag(u)
    return Plate([panel], [u], {"length": np.linalg.norm(u)})
