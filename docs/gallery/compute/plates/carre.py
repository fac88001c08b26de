import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider


def plate():
    side = Slider("side", "Côté", [1, 2, 3, 4], start=3)
    panel = Panel("Le carré", "Un carré et sa diagonale.", Axis(0, 8), Axis(0, 5), equal=True)
    panel.rects(0, 0, side, side, "pick", opacity=0.3)
    panel.segments(0, 0, side, side)
    diagonal = np.hypot(side, side)
    gap = Check(diagonal, side * np.sqrt(2))
    values = {"diagonal": diagonal, "opening": diagonal.now, "gap": gap}
    return Plate([panel], [side], values, data={"side": side})
