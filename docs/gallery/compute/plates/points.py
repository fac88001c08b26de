import numpy as np

from planches.plate import Axis, Panel, Plate


def plate():
    shapes = ["circle", "square", "diamond", "triangle", "cross"]
    dots = Panel("points, text", "Cinq formes.", Axis(-0.6, 4.6, ticks=[]), Axis(0, 4, ticks=[]))
    dots.points(np.arange(5), 3, "individual", shape=shapes, radius=8)
    dots.points(np.arange(5), 2, "variable", shape=shapes, radius=8, hollow=True)
    dots.text(np.arange(5), 1, shapes)

    x, y = np.random.default_rng(1).normal(size=(2, 6))
    named = Panel("labels", "Six points nommés.", Axis(-2, 2), Axis(-2, 2))
    named.points(x, y, "individual")
    named.labels(x, y, ["Anaïs", "Basile", "Chloé", "David", "Éloi", "Farid"])
    return Plate([dots, named])
