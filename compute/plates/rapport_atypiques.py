"""A report's unusual rows by Mahalanobis distance, and the variables that make them so."""

import numpy as np

from planches.french import number
from planches.plate import Axis, Choice, Panel, Plate, Table

from ..analysis_trust import distance_threshold, surprises
from ..arrays import Mask, Vector
from ._named_bars import named_bars, signed
from ._study import Study, example, largest, listed, say, spelt

LEVEL = 0.975
_MOST_ROWS = 50
_BARS = 10


def _ranking(
    row: Choice, names: list[str], squared: Vector, filled: Mask, threshold: float
) -> Panel:
    ranks = np.arange(1, len(squared) + 1)
    panel = Panel(
        "Les individus les plus éloignés",
        "Les distances de Mahalanobis au carré, de la plus grande à la plus petite, et le seuil.",
        Axis(
            0, len(ranks) + 1, "rang", format="d", ticks=ranks[:: 1 + len(ranks) // 7], grid=False
        ),
        Axis(0, 1.18 * max(squared[0], threshold), "distance au carré d²"),
        height=290,
        table={"Individu": names, "d²": squared},
    )
    colours = np.where(squared > threshold, "individual", "grey")
    panel.segments(ranks, 0, ranks, squared, colours, opacity=0.5)
    panel.points(ranks, squared, colours, radius=2.6 if len(ranks) > 25 else 3.5)
    panel.points(ranks[filled], squared[filled], "grey", radius=5, hollow=True)
    side = 10 if squared[-1] > threshold else -9
    panel.hline(threshold, "ink", dash=(3, 3))
    panel.text(panel.x.high, threshold, "seuil", align="right", dy=side, halo=True)
    panel.segments(row + 1, 0, row + 1, row.pick(squared), "pick", width=2.2)
    panel.points(row + 1, row.pick(squared), "pick", radius=5)
    panel.pick({row: ranks - 1}, ranks, 0, ranks, squared)
    return panel


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    analysis = study.analysis
    squared, inverse = analysis.mahalanobis_d2, analysis.precision
    n, p = analysis.missing.shape
    # With one row more than columns, every row is at the same distance.
    if squared is None or inverse is None or n == p + 1:
        return Plate(values={"exists": False})
    threshold = distance_threshold(n, p, LEVEL)
    order = largest(squared, _MOST_ROWS)
    names, unusual = study.rows[order].tolist(), int(np.count_nonzero(squared > threshold))
    gaps = surprises(analysis.pca.scaled.values[order], inverse)
    causes = np.array([largest(np.abs(row), _BARS) for row in gaps])
    gaps = np.take_along_axis(gaps, causes, axis=1)
    estimated, cause = analysis.missing[order[:, None], causes], causes[:, 0]
    actual = analysis.imputation.completed[order, cause]
    residual = analysis.pca.scaled.deviation / np.sqrt(inverse.diagonal())
    expected = actual - gaps[:, 0] * residual[cause]

    row, reach = Choice("individu", "Individu", names), 1.05 * np.abs(gaps).max()
    why = named_bars(
        "Ce qui étonne chez l’individu choisi",
        "Une barre par variable : l’écart entre sa valeur et celle que les autres font attendre.",
        row.pick(study.columns[causes]),
        row.pick(gaps),
        Axis(-reach, reach, "écart à l’attendu, en écarts types résiduels"),
        np.where(row.pick(estimated), "grey", signed(row.pick(gaps))),
        headings=("Variable", "Écart à l’attendu"),
    )
    marks = np.where(estimated[:, 0], say("estimated", ""), "")
    columns = {
        "Individu": names,
        "d²": squared[order],
        "Variable en cause": np.char.add(study.columns[cause], marks),
        "Valeur": actual,
        "Attendue": expected,
    }
    flagged = listed(study.rows[largest(squared, unusual)], 5)
    verdict = ("none_unusual", "one_unusual", "some_unusual")[min(unusual, 2)]
    return Plate(
        controls=[row],
        panels=[_ranking(row, names, squared[order], study.circled[order], threshold), why],
        values={
            "exists": True,
            "threshold": threshold,
            "level": 1 - LEVEL,
            "verdict": say(verdict, flagged, spelt(unusual), number(n * (1 - LEVEL), ".2g")),
            "shown": len(order),
            "squared": row.pick(squared[order]),
            "cause": row.pick(columns["Variable en cause"]),
            "actual": row.pick(actual),
            "expected": row.pick(expected),
            "table": Table(columns, {"d²": ".1f", "Valeur": ".4g", "Attendue": ".4g"}),
        },
        data={"rows": names, "mahalanobis_d2": squared[order], "threshold": threshold},
    )
