import numpy as np

from planches.plate import Axis, Panel, Plate, Points


def plate():
    start = [[1, 1], [2, 3], [4, 2], [5, 4]]
    cloud = Points("cloud", "Points", start, x=(0, 6), y=(0, 5), step=0.1)
    x, y = cloud[:, 0], cloud[:, 1]
    design = np.column_stack([np.ones(4), x])
    intercept, slope = np.linalg.solve(design.T @ design, design.T @ y)

    panel = Panel("Le nuage", "Quatre points et une droite.", Axis(-0.5, 6.5), Axis(-0.5, 5.5))
    ends = np.array([-0.5, 6.5])
    panel.line(ends, intercept + slope * ends, "pick")
    panel.points(x, y, "individual", radius=5)
    panel.drag(cloud)
    return Plate([panel], [cloud], {"slope": slope})
