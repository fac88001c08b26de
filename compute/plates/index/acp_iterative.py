"""Erased grades, found again by iterative PCA."""

import math

import numpy as np

from planches.errors import Problem, UserError
from planches.french import number
from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live, text, text_width

from ...charts.heatmap import heatmap
from ...charts.sliders import scrub
from ...maths.arrays import Indices, Matrix
from ...maths.imputation import Imputation, impute
from ._classroom import FULL_COLOUR, Classroom, read_classroom

METHODS = ["simple", "régularisée"]
MOST_ERASED = 6
CAP = 2000  # iterations
MOST_SHOWN, SETTLED = 60, 1e-3  # the slider ends when no estimate moves by this many points
_FLOOR = 1e-6  # of the logarithmic axis


def erase(grades: Classroom) -> tuple[Matrix, Indices]:
    """The table with a few more holes, each in its own row and spread over the subjects."""
    holed = grades.source.values.copy()
    n, p = holed.shape
    wanted = int(np.clip(n * p // 12, 2, MOST_ERASED))
    cells: list[tuple[int, int]] = []
    random = np.random.default_rng(8)
    rows, columns = random.permutation(n), random.permutation(p)
    # Complete rows first: a pupil who already lacks a grade has less to be estimated from.
    for i in rows[np.argsort(np.isnan(holed[rows]).sum(axis=1), kind="stable")]:
        for j in np.roll(columns, -len(cells)):
            others = np.delete(holed[:, j], i)
            if not np.isnan(holed[i, j]) and len(set(others[~np.isnan(others)])) > 1:
                holed[i, j] = np.nan
                cells.append((i, j))
                break
        if len(cells) == wanted:
            return holed, np.array(sorted(cells))
    cause = f"erasing {wanted} marks would leave a subject whose marks are all equal"
    raise UserError(Problem(grades.source.file, 0, cause))


def refill_by_svd(table: Matrix, regularised: bool) -> Matrix:
    """One iteration from scratch, with none of the code of `impute`: the check's second route."""
    n, p = table.shape
    mean, deviation = table.mean(axis=0), table.std(axis=0)
    left, singular, right = np.linalg.svd((table - mean) / deviation, full_matrices=False)
    power = singular**2
    noise = min(power[2], n * p / min(p, n - 1) * power[2:].sum() / ((n - 3) * (p - 2)))
    kept = singular[:2] * (1 - regularised * noise / power[:2])
    return np.asarray(mean + deviation * ((left[:, :2] * kept) @ right[:2]))


def second_route(holed: Matrix, runs: list[Imputation], last: int) -> Check:
    """Each iterate shown, against one step by the SVD from the iterate before it."""
    holes, found, expected = np.isnan(holed), [], []
    for regularised, run in enumerate(runs):
        for before, after in zip(run.iterates[:last], run.iterates[1:], strict=False):
            table = holed.copy()
            table[holes] = before
            found.append(after)
            expected.append(refill_by_svd(table, bool(regularised))[holes])
    return Check(found, expected)


def holed_table(grades: Classroom, holed: Matrix, erased: Indices, estimates: Value) -> Panel:
    """Only the holes are live. `estimates` has one entry for each, in reading order."""
    n, p = holed.shape
    holes = np.isnan(holed)
    i, j = np.nonzero(holes)
    rows, columns = erased.T
    guesses = estimates[np.searchsorted(i * p + j, rows * p + columns)]
    truth = grades.words[rows, columns]
    roomy = p <= 7  # else an estimate does not fit its cell, and is written in the margin
    table = heatmap(
        "Le tableau et ses trous",
        "Les cases effacées sont encadrées et portent leur estimation. "
        "La vraie note est entre parenthèses, au bout de la ligne.",
        holed,
        grades.pupils,
        grades.subjects,
        levels=np.where(holes, 0, 0.6 * grades.fit.scaled.values / FULL_COLOUR).round(2),
        words=np.where(holes, "" if roomy else "?", grades.words),
        row_height=max(14, min(32, 276 / n)),
        colours=("individual", "variable"),
        right=round(max(map(text_width, truth))) + (16 if roomy else 44),
        table={
            "Élève": np.array(grades.pupils)[rows],
            "Matière": np.array(grades.subjects)[columns],
            "Estimation": guesses,
            "Vraie note": grades.table[rows, columns],
        },
    )
    table.frame(i, j)
    if roomy:
        table.panel.text(j, i, text("{:.1f}", estimates), "pick", bold=True)
    ends = text("({})", truth) if roomy else text("{:.1f} ({})", guesses, truth)
    table.panel.text(p - 0.5, rows, ends, align="left", dx=4, bold=roomy)
    return table.panel


def change_curves(changes: Matrix, method: Choice, iteration: Slider) -> Panel:
    """`changes` has a row per method, and a column for each iteration from the first."""
    steps = np.arange(1, changes.shape[1] + 1)
    drawn = np.where(changes < _FLOOR, np.nan, changes)
    low = 10 ** np.floor(np.log10(np.clip(changes.min(), _FLOOR, SETTLED)))
    high = 10 ** np.ceil(np.log10(max(changes.max(), 1)))
    panel = Panel(
        "Les estimations se stabilisent-elles ?",
        "Le plus grand changement d’une estimation à chaque itération, en échelle logarithmique, "
        "pour la méthode simple et pour la méthode régularisée.",
        Axis(0, steps[-1], "itération", grid=False),
        Axis(low, high, "plus grand changement, en points", log=True, format=".1g"),
        height=300,
        table={"Itération": steps} | dict(zip(METHODS, changes, strict=True)),
    )
    dashes = (), (5, 3)
    for m, (curve, dash) in enumerate(zip(drawn, dashes, strict=True)):
        colour, width = np.where(method == m, "pick", "grey"), np.where(method == m, 2.6, 1.6)
        panel.line(steps, curve, colour, width=width, dash=dash)
    panel.vline(iteration, "ink")
    current = live(np.pad(drawn, ((0, 0), (1, 0)), constant_values=np.nan))[method, iteration]
    panel.points(iteration, current, "pick", radius=5)
    # Halfway along, the upper curve is named above it and the lower one below.
    middle = len(steps) // 2
    heights = np.clip(changes[:, middle], 2.5 * low, high / 2.5)
    up = np.arange(2) == heights.argmax()
    align, dy = np.where(up, "left", "right"), np.where(up, -11, 11)
    inks = np.where(np.arange(2) == method, "pick", "muted")
    panel.text(steps[middle], heights, METHODS, inks, align=align, dy=dy, bold=True, halo=True)
    scrub(panel, iteration)
    return panel


def first_at_rest(run: Imputation) -> int:
    """The iteration from which no estimate moves by more than `SETTLED`."""
    changes = np.abs(np.diff(run.iterates, axis=0)).max(axis=1)
    return int(np.flatnonzero(changes > SETTLED).max(initial=-1)) + 2


def outcome(run: Imputation) -> str:
    """When the run comes to rest, to the precision that the figure shows."""
    rest = first_at_rest(run)
    if rest > CAP:
        return f"pas en {number(CAP)} itérations"
    return f"dès l’itération {number(rest)}" + (", hors du graphique" if rest > MOST_SHOWN else "")


def plate() -> Plate:
    grades = read_classroom()
    holed, erased = erase(grades)
    runs = [
        impute(holed, regularised=regularised, max_iterations=CAP, keep_iterates=True)
        for regularised in (False, True)
    ]
    steps = np.arange(MOST_SHOWN + 1)
    iterates = np.array([run.iterates[np.minimum(steps, run.iterations)] for run in runs])
    changes = np.abs(np.diff(iterates, axis=1)).max(axis=2)
    last = min(MOST_SHOWN, 10 * math.ceil(max(map(first_at_rest, runs)) / 10))

    method = Choice("methode", "Méthode", METHODS)
    iteration = Slider("iteration", "Itération", steps[: last + 1], start=last, play=0.3)
    known = ~np.isnan(grades.source.values[np.isnan(holed)])  # the holes whose grade we erased
    truth = grades.table[tuple(erased.T)]
    errors = np.abs(iterates[:, : last + 1, known] - truth).mean(axis=2)
    final = [np.abs(run.values[known] - truth).mean() for run in runs]
    estimates = live(iterates[:, : last + 1].round(3))[method, iteration]
    return Plate(
        controls=[iteration, method],
        panels=[
            holed_table(grades, holed, erased, estimates),
            change_curves(changes[:, :last], method, iteration),
        ],
        values={
            "erased": len(erased),
            "cap": CAP,
            "nearly_rank_two": grades.fit.percent[:2].sum() > 90,
            "outcome": method.pick([outcome(run) for run in runs]),
            "means_error": errors[0, 0],
            "error": live(errors)[method, iteration],
            "plain_error": final[0],
            "regularised_error": final[1],
            "estimates": runs[0].values,
            "gap": second_route(holed, runs, last),
            "beats_means": max(final) < errors[0, 0],
        },
        data={"table": holed, "completed": runs[0].completed, "iterations": runs[0].iterations},
    )
