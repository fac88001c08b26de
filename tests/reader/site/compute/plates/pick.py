"""Two panels: points to tap, with awkward names, and a grid of cells."""

import numpy as np

from planches.plate import Axis, Choice, Panel, Plate, Table, live, text

NAMES = ["Anaïs", "a</script>b", "=1+1", 'dit "Zoé"; fin', "Éloi", "Farid"]
MARKS = np.array([[4, 5], [8, 15.5], [12, 9], [15, 17], [17.25, 4], [3, 12]])


def plate():
    pupil = Choice("pupil", "Élève", NAMES)
    column = Choice("column", "Matière", ["Maths", "Arts"])
    x, y = MARKS.T
    cloud = Panel(
        text("Notes de {}", pupil.pick(NAMES)),
        "Six élèves selon deux notes.",
        Axis(0, 20, "Maths"),
        Axis(0, 20, "Arts"),
        table={"Élève": NAMES, "Maths": x, "Écart": x - pupil.pick(x)},
    )
    cloud.points(x, y, np.where(np.arange(6) == pupil, "pick", "individual"), radius=5)
    cloud.text(x, y, NAMES, dy=-14, halo=True)
    cloud.text(12, 9, "milieu", "muted", dy=16)
    cloud.pick({pupil: np.arange(6)}, x, y)

    rows, columns = np.indices(MARKS.shape)
    grid = Panel(
        "Le tableau",
        "Les douze notes.",
        Axis(-0.5, 1.5, ticks=[0, 1], labels=["Maths", "Arts"], grid=False),
        Axis(5.5, -0.5, ticks=range(6), labels=NAMES, grid=False),
        table={"Élève": NAMES, "Arts": y},
    )
    grid.text(columns, rows, MARKS, "variable")
    grid.rects(column - 0.5, pupil - 0.5, column + 0.5, pupil + 0.5, "pick", outline=2)
    grid.pick({pupil: rows, column: columns}, columns, rows, reach=60)
    values = {
        "name": pupil.pick(NAMES),
        "mark": live(MARKS)[pupil, column],
        "table": Table({"Élève": NAMES, "Maths": x, "Écart": [-1.5, 2e-7, np.nan, 1200, -30, 3]}),
    }
    return Plate([cloud, grid], [pupil, column], values, {"marks": MARKS, "names": NAMES})
