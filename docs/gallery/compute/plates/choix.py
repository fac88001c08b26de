import numpy as np

from planches.plate import Axis, Choice, Panel, Plate, Toggle


def plate():
    subject = Choice("subject", "Matière", ["Maths", "Arts"])
    centred = Toggle("centred", "Centrer")
    marks = subject.pick(np.array([[8, 10, 15, 6, 16], [14, 12, 9, 17, 13]]))
    panel = Panel("Les notes", "Une barre par élève.", Axis(0.5, 5.5, "élève"), Axis(-10, 20))
    panel.bars(np.arange(1, 6), marks - centred.eased * marks.mean(), "individual")
    return Plate([panel], [subject, centred], {"mean": marks.mean()})
