import numpy as np

from planches.plate import SIGNED, Axis, Panel, Plate, picture


def plate():
    gaps = np.array([3, -2, 1, -4, 2])
    bars = Panel("bars, rects", "Cinq barres.", Axis(0.4, 5.6), Axis(-5, 5))
    bars.bars(np.arange(1, 6), gaps, np.where(gaps > 0, "high", "low"))
    bars.rects(3.55, -4.4, 4.45, 0.4, "pick", outline=2)

    products = np.outer(np.linspace(-1, 1, 12), np.linspace(-1, 1, 16))
    image = Panel("images", "Une matrice.", Axis(0, 16, ticks=[]), Axis(0, 12, ticks=[]))
    image.images(0, 0, 16, 12, picture((products + 1) / 2, SIGNED))
    return Plate([bars, image])
