import numpy as np

from planches.plate import Axis, Panel, Plate, Slider


def plate():
    frequency = Slider("f", "Fréquence", np.arange(1, 9) / 2, start=1, unit=" Hz", play=0.4)
    t = np.linspace(0, 2, 200)
    panel = Panel("Le signal", "Une sinusoïde.", Axis(0, 2, "temps (s)"), Axis(-1.2, 1.2))
    panel.line(t, np.sin(2 * np.pi * frequency * t), "pick")
    return Plate([panel], [frequency], {"period": 1 / frequency})
