"""A plate that opens hidden, in a fold inside a tab."""

from planches.plate import Axis, Panel, Plate, Slider


def plate():
    size = Slider("size", "Taille", [1, 2, 3])
    panel = Panel("Une barre", "Une barre.", Axis(0, 2), Axis(0, 3), height=160)
    panel.bars(1, size, "high")
    return Plate([panel], [size])
