import numpy as np

from planches.plate import Plate, Table


def plate():
    marks = np.array([8, 10, 15])
    values = {
        "marks": marks,
        "mean": marks.mean(),
        "median": np.median(marks),
        "most_pass": (marks >= 10).mean() > 0.5,
        "table": Table({"Élève": ["Anaïs", "Basile", "Chloé"], "Note": marks}),
    }
    return Plate(values=values)
