"""Pupils and subjects on one map, from which each grade can be read back."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Texts, Value, live, text

from ...charts.heatmap import heatmap
from ...charts.maps import axis_titles, biplot, enlargement
from ...maths.arrays import Matrix, Vector
from ...maths.pca import pca
from ._classroom import FULL_COLOUR, Classroom, read_classroom


def reading_curve(
    readings: Value, grade: Value, written: Texts, k: Slider, bounds: tuple[float, float]
) -> Panel:
    """One grade, as read from 0 axes (the subject's mean), then 1, 2 and so on."""
    counts = np.arange(len(readings))
    margin = 0.1 * (bounds[1] - bounds[0])
    panel = Panel(
        "La note, lue avec de plus en plus d’axes",
        "La note lue part de la moyenne de la matière, et rejoint la vraie note au dernier axe.",
        Axis(-0.4, counts[-1] + 0.4, "nombre d’axes", ticks=counts, grid=False),
        Axis(bounds[0] - margin, bounds[1] + margin, "note"),
        height=310,
        table={"Axes": counts, "Note lue": readings},
    )
    panel.hline(grade, "ink", dash=(4, 3), width=1)
    panel.line(counts, readings, "muted", width=1.5)
    current = counts == k
    panel.points(counts, readings, np.where(current, "pick", "muted"), radius=3 + 2.5 * current)
    # The two labels keep to opposite sides of the dashed line.
    side = np.where(readings[k] > grade, -13, 13)
    words = text("{:.1f}", readings[k])
    panel.text(k, readings[k], words, "pick", dy=side, bold=True, halo=True)
    panel.text(
        panel.x.high, grade, text("vraie note : {}", written), align="right", dy=-side, halo=True
    )
    panel.pick({k: counts[1:] - 1}, counts[1:], panel.y.low, counts[1:], panel.y.high)
    return panel


def transition(grades: Classroom) -> tuple[Vector, Check]:
    """The eigenvalues of ZZᵀ/n, and the transition formulas between its vectors and those of R."""
    z, n = grades.fit.scaled.values, len(grades.pupils)
    small = pca(grades.table, route="variables")
    u, variances = small.axes, small.variances
    spectrum, vectors = np.linalg.eigh(z @ z.T / n)
    spectrum, v = spectrum[::-1], vectors[:, ::-1]
    # Each Zu must lie among the eigenvectors of ZZᵀ/n that share its eigenvalue. Projecting on
    # them settles their signs, and their directions too where eigenvalues are (nearly) equal.
    shared = np.abs(spectrum[:, None] - variances) < 1e-4
    f: Matrix = v @ (shared * (v.T @ z @ u))
    found = np.vstack([f, z.T @ f, spectrum[: small.rank]])
    return spectrum, Check(found, np.vstack([z @ u, n * variances * u, variances]))


def plate() -> Plate:
    grades = read_classroom()
    fit, (n, p) = grades.fit, grades.table.shape
    pupil, subject = grades.choices()
    k = Slider("axes", "Axes pour la lecture", np.arange(1, fit.rank + 1), start=2)

    table = heatmap(
        "Les notes",
        "Les notes, en bleu au-dessus de la moyenne de la matière et en rouge au-dessous.",
        grades.source.values,
        grades.pupils,
        grades.subjects,
        levels=(fit.scaled.values / FULL_COLOUR).round(2),
        words=grades.words,
        row_height=max(14, min(32, 288 / n)),
        colours=("individual", "variable"),
        table=grades.columns(grades.source.values),
    )
    table.frame(pupil, subject, outline=2.5)
    table.pick(pupil, subject)

    points, arrows = fit.scores[:, :2], fit.axes[:, :2]
    factor = enlargement(points, arrows)
    both = biplot(
        points,
        arrows,
        grades.pupils,
        grades.subjects,
        axis_titles(fit.percent),
        factor=factor,
        picked=(pupil, subject),
        shape=(0.85, 1.05),
    )
    both.pick({pupil: np.arange(n)}, points[:, 0], points[:, 1])
    both.pick({subject: np.arange(p)}, 0, 0, factor * arrows[:, 0], factor * arrows[:, 1])

    mean, deviation = subject.pick(fit.scaled.mean), subject.pick(fit.scaled.deviation)
    terms = deviation * pupil.pick(fit.scores) * subject.pick(fit.axes)
    readings = mean + np.cumsum(np.concatenate([live([0]), terms]))
    every = np.array([fit.reconstruct(count) for count in range(fit.rank + 1)])
    grade, written = (live(cells)[pupil, subject] for cells in (grades.table, grades.words))
    spectrum, gap = transition(grades)
    return Plate(
        controls=[pupil, subject, k],
        panels=[
            table.panel,
            both,
            reading_curve(readings, grade, written, k, (every.min(), every.max())),
        ],
        values={
            "factor": factor,
            "rank": fit.rank,
            "zeros": n - fit.rank,
            "eigenvalues": np.pad(fit.variances, (0, p - fit.rank)),
            "large_eigenvalues": spectrum,
            "gap": gap,
            "pupil": pupil.shown,
            "subject": subject.shown,
            "mark": written,
            "read": readings[2],
            "read_with_k": readings[k],
            "error": k.pick(np.abs(every - grades.table).mean(axis=(1, 2))[1:]),
            "plane_error": np.abs(every[2] - grades.table).mean(),
            "first_row": every[2, 0],
            "first_pupil": grades.pupils[0],
        },
        data={"table": grades.table, "eigenvalues": fit.eigenvalues},
    )
