import numpy as np

from planches.plate import Axis, Panel, Plate


def plate():
    n = np.arange(11)
    log = Panel("log", "Une droite.", Axis(0, 10, "n"), Axis(1, 1024, "2ⁿ", log=True))
    log.line(n, 2.0**n, "variable")

    rows = Axis(2.5, -0.5, ticks=[0, 1, 2], labels=["Bus", "Vélo", "Marche"], grid=False)
    named = Panel("labels, format", "Trois parts.", Axis(0, 0.6, format=".0%"), rows)
    named.rects(0, np.arange(3) - 0.3, [0.5, 0.3, 0.2], np.arange(3) + 0.3, "individual")

    angle = np.linspace(0, 2 * np.pi, 61)
    equal = Panel("equal", "Un cercle.", Axis(-1.5, 1.5), Axis(-1.2, 1.2), equal=True)
    equal.line(np.cos(angle), np.sin(angle), "pick")
    return Plate([log, named, equal])
