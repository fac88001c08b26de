import numpy as np

from planches.plate import Axis, Panel, Plate, Toggle


def plate():
    by_subject = Toggle("by_subject", "Par matière")
    pupils, marks = ["Anaïs", "Basile", "Chloé"], np.array([[8, 14], [10, 9], [15, 16]])
    means = np.where(by_subject, [*marks.mean(axis=0), np.nan], marks.mean(axis=1))
    table = {"Élève": pupils, "Moyenne": marks.mean(axis=1)}
    panel = Panel("table", "Des moyennes.", Axis(-0.5, 2.5, ticks=[]), Axis(0, 20), table=table)
    panel.bars(np.arange(3), means, np.where(by_subject, "variable", "individual"))
    panel.text(np.arange(3), means, np.where(by_subject, ["Maths", "Arts", ""], pupils), dy=-9)
    panel.table_when(by_subject, {"Matière": ["Maths", "Arts"], "Moyenne": marks.mean(axis=0)})
    return Plate([panel], [by_subject])
