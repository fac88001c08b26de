"""Gauss-Jordan on the matrix of principal axes ends on its transpose; on oblique axes, not."""

import numpy as np

from planches.french import number
from planches.plate import Check, Choice, Panel, Plate, Slider, Texts, Value, live, text

from ...charts.heatmap import Heatmap, heatmap
from ...charts.names import indexed
from ...datasets.nine_pupils import nine_pupils
from ...maths.arrays import largest_gap
from ...maths.inverse import RowStep, gauss_jordan
from ...maths.pca import pca

_SIZE = 3
_LINES = indexed("L", _SIZE)
_ROW_HEIGHT = 40


def written(step: RowStep) -> str:
    """A row operation, as on a blackboard."""
    row, source = _LINES[step.row], _LINES[step.source]
    if step.operation == "swap":
        return f"{source} ↔ {row}"
    if step.operation == "divide":
        divisor = number(step.factor, ".2f")
        return f"{row} ← {row} / " + (divisor if step.factor > 0 else f"({divisor})")
    sign = "−" if step.factor > 0 else "+"
    return f"{row} ← {row} {sign} {number(abs(step.factor), '.2f')} {source}"


def augmented(title: Texts, description: str, matrix: Value) -> Heatmap:
    """The two blocks side by side. Exact zeros and ones are written bare, to stand out."""
    bare = (np.abs(matrix) < 1e-9) | (np.abs(matrix - 1) < 1e-9)
    headings = indexed("gauche ", _SIZE) + indexed("droite ", _SIZE)
    table = heatmap(
        title,
        description,
        matrix,
        _LINES,
        [""] * 2 * _SIZE,
        words=np.where(bare, text("{:.0f}", matrix), text("{:.2f}", matrix)),
        row_height=_ROW_HEIGHT,
        table={"Ligne": _LINES} | dict(zip(headings, matrix.T, strict=True)),
    )
    table.panel.vline(_SIZE - 0.5, "ink", width=2)
    table.panel.text([1, _SIZE + 1], -0.5, ["bloc de gauche", "bloc de droite"], "muted", dy=-10)
    return table


def transposed(matrix: Value, letter: Texts, block: Value) -> Panel:
    table = heatmap(
        text("Pour comparer\u00a0: {}ᵀ", letter),
        "La transposée de la matrice de départ. Ses cases sont cochées quand le bloc de droite "
        "contient le même nombre.",
        matrix.T,
        _LINES,
        indexed("C", _SIZE),
        row_height=_ROW_HEIGHT,
    )
    rows, columns = np.indices((_SIZE, _SIZE)).reshape(2, -1, 1)
    found = np.where(np.abs(block - matrix.T).reshape(-1, 1) < 1e-9, columns, np.nan)
    tick = np.array([[0.26, 0.3, 0.39], [0, 0.12, -0.16]])
    table.panel.line(found + tick[0], rows + tick[1], "ink", width=2)
    return table.panel


def plate() -> Plate:
    grades = nine_pupils()
    axes = pca(grades.table).axes
    oblique = axes.copy()
    oblique[:, 1] = (axes[:, 0] + axes[:, 1]) / np.sqrt(2)
    # Leaning the second axis toward the first keeps the order of pivots, so the steps pair up.
    bases = [axes, oblique]
    runs = [gauss_jordan(basis, keep_steps=True) for basis in bases]
    count = len(runs[0].steps)
    step = Slider("etape", "Étape", range(1, count + 1), start=count, play=1.4)
    basis = Choice("base", "Base", ["U, orthonormée", "A, oblique"])
    matrix = basis.pick(bases)

    start = np.concatenate([matrix, np.eye(_SIZE)], axis=1)
    results = basis.pick([[each.augmented for each in run.steps] for run in runs])
    after = results[step.index]
    before = np.where(step == 1, start, results[np.maximum(step.index - 1, 0)])
    operation = live([[written(each) for each in run.steps] for run in runs])[basis, step.index]
    row, source, column = step.pick([(s.row, s.source, s.column) for s in runs[0].steps])
    swaps = step.pick([each.operation == "swap" for each in runs[0].steps])

    first = augmented(
        text("Avant l’étape {:d}", step),
        "La matrice et l’identité côte à côte, avant l’opération. La case à traiter est encadrée.",
        before,
    )
    first.frame(np.where(source == row, np.nan, source), color="ink", outline=1.3, dash=(4, 3))
    first.frame(row, column, outline=3)
    second = augmented(
        text("Après {}", operation),
        "Les deux blocs après l’opération, la ligne modifiée encadrée. À la dernière étape, le "
        "bloc de gauche est l’identité et celui de droite l’inverse.",
        after,
    )
    second.frame([row, np.where(swaps, source, np.nan)], outline=3)
    left, right = after[:, :_SIZE], after[:, _SIZE:]
    alike = [largest_gap(run.inverse, b.T) < 1e-10 for run, b in zip(runs, bases, strict=True)]
    verdicts = [f"{b}⁻¹ {'=' if same else '≠'} {b}ᵀ" for b, same in zip("UA", alike, strict=True)]
    return Plate(
        controls=[basis, step],
        panels=[first.panel, second.panel, transposed(matrix, basis.pick(["U", "A"]), right)],
        values={
            "steps": count,
            "operation": operation,
            "distance": np.abs(right - matrix.T).max(),
            "invariant_gap": Check(right @ matrix, left),
            "verdict": np.where(step == count, basis.pick(verdicts), "calcul en cours"),
            "axes_transpose": alike[0],
            "oblique_differs": largest_gap(runs[1].inverse, oblique.T) > 0.1,
            "first_scores": np.linalg.solve(axes, grades.z[0]),
        },
        data={"table": grades.table, "axes": axes, "oblique": oblique, "inverse": runs[0].inverse},
    )
