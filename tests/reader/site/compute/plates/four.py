"""Four panels, and many controls."""

import numpy as np

from planches.plate import Axis, Choice, Panel, Plate, Slider, Toggle


def plate():
    radius = Slider("radius", "Rayon du cercle", [0.25, 0.5, 0.75, 1], 0.5)
    shift = Slider("shift", "Décalage du centre", np.linspace(-0.5, 0.5, 11), 0, format=".1f")
    shape = Choice("shape", "Forme", ["Cercle", "Ellipse", "Segment"])
    turn = Toggle("turn", "Faire un quart de tour")
    angle = np.linspace(0, 2 * np.pi, 41)
    u, v = radius * np.cos(angle), radius * shape.pick([1, 0.5, 0]) * np.sin(angle)
    panels = []
    for n, colour in enumerate(["individual", "variable", "high", "low"], 1):
        panel = Panel(f"Vue {n}", "Une courbe.", Axis(-1, 1, "x"), Axis(-1, 1), equal=True)
        panel.line(shift + np.where(turn, v, u), np.where(turn, u, v), colour)
        panels.append(panel)
    return Plate(panels, [radius, shift, shape, turn], {"area": np.pi * radius**2})
