"""A report's unusual rows by Mahalanobis distance, and the variables that make them so."""

import numpy as np

from planches.locale import number, say
from planches.plate import Axis, Choice, Panel, Plate, Table

from ...charts.formats import cleaned, measure_format, measures
from ...charts.named_bars import named_bars, signed
from ...maths.arrays import Mask, Vector, squared_norms
from ...maths.inverse import mahalanobis, whiten
from ...maths.significance.unusual import surprises, unusual_rows
from ..checks import check_inverse
from ..example import example
from ..ranking import largest
from ..sentences import counted, listed
from ..study import Study

_MOST_ROWS = 50
_BARS = 10


def _ranking(
    row: Choice, names: list[str], squared: Vector, filled: Mask, unusual: Mask, threshold: float
) -> Panel:
    ranks = np.arange(1, len(squared) + 1)
    panel = Panel(
        say("report.unusual.ranking_title"),
        say("report.unusual.ranking_description"),
        Axis(
            0,
            len(ranks) + 1,
            say("report.unusual.rank"),
            format="d",
            ticks=ranks[:: 1 + len(ranks) // 7],
            grid=False,
        ),
        Axis(0, 1.18 * max(squared[0], threshold), say("report.unusual.squared")),
        height=290,
        table={say("chart.individual"): names, "d²": squared},
    )
    colours = np.where(unusual, "individual", "grey")
    panel.segments(ranks, 0, ranks, squared, colours, opacity=0.5)
    panel.points(ranks, squared, colours, radius=2.6 if len(ranks) > 25 else 3.5)
    panel.points(ranks[filled], squared[filled], "grey", radius=5, hollow=True)
    side = 10 if squared[-1] > threshold else -9
    panel.hline(threshold, "ink", dash=(3, 3))
    panel.text(
        panel.x.high, threshold, say("report.unusual.threshold"), align="right", dy=side, halo=True
    )
    panel.segments(row + 1, 0, row + 1, row.pick(squared), "pick", width=2.2)
    panel.points(row + 1, row.pick(squared), "pick", radius=5)
    panel.pick({row: ranks - 1}, ranks, 0, ranks, squared)
    return panel


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    analysis = study.analysis
    n, p = analysis.missing.shape
    # With one row more than columns, every row is at the same distance.
    if analysis.precision is None or n == p + 1:
        return Plate(values={"exists": False})
    inverse = study.even_precision
    found = unusual_rows(analysis.known, analysis.imputation.completed, study.redrawn or inverse)
    order, threshold = largest(found.squared, _MOST_ROWS), found.threshold
    names, unusual = study.rows[order].tolist(), np.isin(order, found.rows)
    misses, deviations = np.stack([surprises(z, found.inverse) for z in found.centred[order]], 1)
    gaps = misses / deviations
    causes = np.array([largest(np.abs(row), _BARS) for row in gaps])  # Holes come last.
    gaps, cause = np.take_along_axis(gaps, causes, axis=1), causes[:, 0]
    actual, unit = analysis.known[order, cause], study.measured.deviation[cause]
    expected = cleaned(actual - misses[np.arange(len(order)), cause] * unit, unit)

    row, reach = Choice("individu", say("chart.individual"), names), 1.05 * np.nanmax(np.abs(gaps))
    bars = row.pick(np.nan_to_num(gaps))
    why = named_bars(
        say("report.unusual.why_title"),
        say("report.unusual.why_description"),
        row.pick(np.where(np.isnan(gaps), say("report.unusual.hole"), study.columns[causes])),
        bars,
        Axis(-reach, reach, say("report.unusual.gap_axis")),
        signed(bars),
        headings=(say("chart.variable"), say("report.unusual.gap")),
    )
    distances, blamed = (
        found.squared[order],
        np.where(np.isnan(actual), number(np.nan), study.columns[cause]),
    )
    columns = {
        say("chart.individual"): names,
        "d²": distances,
        say("report.unusual.cause"): blamed,
        say("chart.value"): actual,
        say("report.unusual.expected"): expected,
    }
    if unusual.any():
        columns[say("report.unusual.is_unusual")] = np.where(
            unusual, say("report.yes"), say("report.no")
        )
    formats = {
        "d²": ".1f",
        say("chart.value"): measure_format(actual),
        say("report.unusual.expected"): measure_format(expected),
    }
    squared = mahalanobis(analysis.even.scaled.values[order], inverse)
    whitened = whiten(analysis.even, analysis.imputation.completed[order])
    beyond = largest(found.squared, int(np.count_nonzero(found.squared > threshold)))
    excused = study.rows[beyond[~np.isin(beyond, found.rows)]]
    return Plate(
        controls=[row],
        panels=[_ranking(row, names, distances, study.circled[order], unusual, threshold), why],
        values={
            "exists": True,
            "threshold": threshold,
            "verdict": counted(
                "report.unusual.verdict", len(found.rows), names=listed(study.rows[found.rows], 5)
            ),
            "excused": counted("report.unusual.excused", len(excused), names=listed(excused, 5)),
            "shown": say("report.unusual.all_distances")
            if len(order) == n
            else say("report.unusual.distances", count=str(len(order))),
            "squared": row.pick(distances),
            "cause": row.pick(blamed),
            "actual": row.pick(measures(actual)),
            "expected": row.pick(measures(expected)),
            "gap": check_inverse(
                analysis.even, squared / squared.max(), squared_norms(whitened) / squared.max()
            ),
            "cut": len(order) < n,
            "listed": len(order),
            "table": Table(columns, formats),
        },
        data={"rows": names, "mahalanobis_d2": distances, "threshold": threshold},
    )
