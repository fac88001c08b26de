import numpy as np

from planches.plate import Axis, Panel, Plate


def plate():
    x = np.linspace(-3, 3, 61)
    density = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    curve = Panel("line, polygon, vline", "Une courbe en cloche.", Axis(-3, 3), Axis(0, 0.5))
    curve.polygon([1, *x[40:], 3], [0, *density[40:], 0], "pick", opacity=0.4)
    curve.line(x, density, "individual")
    curve.vline(0, dash=(4, 3))

    plane = Panel("arrows, segments, hline", "Deux vecteurs.", Axis(-3, 3), Axis(-1, 3))
    plane.hline(0)
    plane.segments([2, -1], [1, 2], [2, -1], 0, "muted", dash=(2, 2))
    plane.arrows(0, 0, [2, -1], [1, 2], "variable")
    (left, bottom), (right, top) = plane.pixels(0, 0), plane.pixels(2, 1)
    slant = np.degrees(np.arctan2(top - bottom, right - left))
    plane.text(1, 0.5, "vecteur", "variable", angle=slant, dy=-10)
    return Plate([curve, plane])
