import numpy as np

from planches.plate import Axis, Panel, Plate


def plate():
    walk = np.random.default_rng(1).choice([-1, 1], 300).cumsum()
    panel = Panel("wide", "Une ligne brisée.", Axis(0, 300, "pas"), Axis(-30, 30), wide=True)
    panel.line(np.arange(1, 301), walk, "individual")
    return Plate([panel])
