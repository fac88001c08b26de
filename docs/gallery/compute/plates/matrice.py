import numpy as np

from planches.plate import Axis, Grid, Panel, Plate, text


def plate():
    marks = Grid(
        "marks",
        "Notes",
        [[8, 14], [10, 9], [15, 16]],
        rows=["Anaïs", "Basile", "Chloé"],
        columns=["Maths", "Arts"],
        low=0,
        high=20,
        step=1,
        copy=(0, 1),
    )
    variances = np.linalg.eigvalsh(np.cov(marks.T, bias=True))[::-1]
    axes = Axis(0.5, 2.5, ticks=[1, 2], labels=["axe 1", "axe 2"], grid=False)
    panel = Panel("Les valeurs propres", "Deux barres.", axes, Axis(0, 180), height=200)
    panel.bars([1, 2], variances, "variable")
    panel.text([1, 2], variances, text("{:.1f}", variances), dy=-9)
    return Plate([panel], [marks], {"total": variances.sum()})
