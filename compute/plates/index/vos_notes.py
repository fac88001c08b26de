"""The reader changes the marks. R, its eigenvalues, the biplot and R⁻¹ follow, in the page."""

import numpy as np

from planches.plate import Axis, Check, Grid, Names, Panel, Plate, Value, fixed, live, text

from ...charts.heatmap import heatmap
from ...charts.names import distinct, indexed, shortened
from ._classroom import Classroom, read_classroom
from ._moving_map import moving_biplot

MOST_PUPILS, MOST_SUBJECTS = 12, 6  # what a phone's screen can edit
ROWS, LEFT = 180, 54  # pixels, for all the rows of a matrix and for their names
FLOOR = 1e-6  # of the eigenvalues' axis
_POWERS = ["", *(f"·10{n}".translate(str.maketrans("456789", "⁴⁵⁶⁷⁸⁹")) for n in range(4, 10))]


def closest(marks: Value) -> tuple[int, int]:
    """The two subjects whose marks differ least: bringing them together acts at once."""
    gaps = (marks[:, :, None] - marks[:, None]).var(axis=0)
    pairs = np.transpose(np.triu_indices(len(gaps), 1))
    first, second = pairs[gaps[*pairs.T].round(9).argmin()]
    return int(first), int(second)


def editable(grades: Classroom) -> Grid:
    """The first pupils and subjects; few enough subjects for R to start with an inverse."""
    n = min(len(grades.pupils), MOST_PUPILS)
    p = min(len(grades.subjects), MOST_SUBJECTS, n - 2)
    marks, given = grades.table[:n, :p], grades.source.values[:n, :p]
    twentieths = np.nan_to_num(20 * given)
    return Grid(
        "notes",
        "Vos notes",
        marks,
        rows=distinct(shortened(grades.pupils[:n], 72)),
        columns=distinct(shortened(grades.subjects[:p], 56)),
        low=min(0, np.floor(marks.min())),
        high=max(20, np.ceil(marks.max())),
        step=0.05 if np.allclose(twentieths, twentieths.round()) else 0.01,
        copy=closest(marks),
    )


def spectrum(values: Value) -> Panel:
    """On a logarithmic scale, where the last one can be seen to fall."""
    p = len(values)
    ranks = np.arange(p)
    panel = Panel(
        "Les valeurs propres de R",
        "Une barre par valeur propre, en échelle logarithmique. La dernière est en orange.",
        Axis(-0.6, p - 0.4, ticks=ranks, labels=indexed("λ", p), grid=False),
        Axis(
            FLOOR, 40, log=True, ticks=[1e-6, 1e-4, 0.01, 1], labels=["10⁻⁶", "10⁻⁴", "0,01", "1"]
        ),
        height=203,
        right=6,
        table={"Axe": ranks + 1, "Valeur propre": values},
    )
    heights = np.maximum(values, FLOOR)
    colours = np.where(ranks == p - 1, "pick", "variable").tolist()
    panel.bars(ranks, heights, colours)
    small = np.where(values < 1e-3, text("{:.0e}", values), text("{:.2g}", values))
    panel.text(ranks, heights, small, colours, dy=-9, halo=True)
    return panel


def _brief(entries: Value) -> Value:
    """Numbers that fit a cell, however large: 2,5 then 380 then 4·10⁵."""
    size = np.abs(entries)
    rank = (size[..., None] >= 10.0 ** np.arange(4, 10)).sum(axis=-1)
    units = live(10.0 ** np.array([0, *range(4, 10)]))[rank]
    large = text("{:.0f}{}", entries / units, live(_POWERS)[rank])
    return np.where(size < 10, text("{:.1f}", entries), np.where(size > 0, large, ""))


def inverse_panel(inverse: Value, names: Names) -> Panel:
    panel = heatmap(
        "Son inverse R⁻¹",
        "L’inverse de R, d’autant plus foncée qu’elle est grande ; vide si R est singulière.",
        inverse,
        list(names),
        list(names),
        levels=np.sign(inverse) * np.log10(1 + np.abs(inverse)) / 3,
        words=_brief(inverse),
        row_height=ROWS / len(names),
        left=LEFT,
    ).panel
    middle = (len(names) - 1) / 2
    words = ["R est singulière\u00a0:", "elle n’a pas d’inverse."]
    shown = np.isnan(inverse[0, 0])
    panel.text(middle, middle, words, "pick", dy=[-10, 10], size=15, bold=True, opacity=1.0 * shown)
    return panel


def plate() -> Plate:
    grades = read_classroom()
    marks = editable(grades)
    (n, p), names = marks.shape, shortened(marks.columns, 44)
    # A subject where all have one mark has no correlations: it stays at 0, and R is singular.
    varies = np.ptp(marks, axis=0) > 0
    centred = marks - marks.mean(axis=0)
    deviation = np.sqrt((centred * centred).mean(axis=0))
    z = np.where(varies, centred / deviation, 0)
    r = z.T @ z / n
    rising, vectors = np.linalg.eigh(r)
    values, inverse = rising[::-1], np.linalg.inv(r)
    singular = np.isnan(inverse[0, 0])

    shares = values[:2] / np.maximum(values.sum(), 1)
    moved = np.abs(marks - fixed(marks)).sum(axis=1).round(6).argmax()
    both, points, back = moving_biplot(
        z, vectors[:, :-3:-1], shares, marks.rows, marks.columns, moved
    )
    both.drag(marks, points, deviation[:, None] * back)
    defined = np.where(varies[:, None] & varies, r, np.nan)
    correlations = heatmap(
        "Les corrélations R",
        "Les corrélations entre matières, en bleu si elles sont positives et en rouge sinon.",
        defined,
        names,
        names,
        words=text("{:.2f}", defined),
        row_height=ROWS / p,
        left=LEFT,
    )
    largest = text("{:.0f}", np.diag(inverse).max())
    cause = np.where(varies.all(), "R est singulière", "une matière ne varie plus")
    trace = np.where(singular, np.inf, np.trace(inverse))
    source, target = (grades.subjects[j] for j in marks.widget["copy_between"])
    return Plate(
        controls=[marks],
        panels=[both, correlations.panel, spectrum(values), inverse_panel(inverse, names)],
        values={
            "smallest": rising[0],
            "largest": np.where(singular, text("pas d’inverse, {}", cause), largest),
            "plane": shares.sum(),
            "gap": Check((vectors * rising) @ vectors.T, r),
            "inverse_gap": Check(1 / trace, 1 / (1 / rising).sum()),
            "source": source,
            "target": target,
            "extract": (n, p) != grades.table.shape,
            "pupils": n,
            "subjects": p,
        },
        data={"table": fixed(marks)},
    )
