"""How a table of counts departs from independence: the χ² test, and the cells that make it."""

import numpy as np

from planches.locale import number, say
from planches.plate import Check, Choice, Plate, Table, Value, live

from ....charts.formats import measure_format, measures, shares
from ....charts.heatmap import heatmap
from ....charts.names import distinct
from ....maths.arrays import Indices, Matrix
from ....maths.significance.cells import adjusted_residuals
from ....maths.significance.chance_counts import FEW
from ...counts import Counts
from ...ranking import MOST_LISTED, foremost, largest
from ...sentences import counted, in_words
from ._sides import columns_of, quoted, rows_of

_ROWS, _COLUMNS = 28, 12  # of the table that is drawn
_LEAST_P = 1e-4


def _p_value(study: Counts) -> str:
    if study.link is None:
        return ""
    # Draws cannot show a chance smaller than one in their number.
    p, least = (
        study.link.p_value,
        max(_LEAST_P, 1 / (study.link.draws + 1) * bool(study.link.draws)),
    )
    if p > least * (1 + 1e-9):
        return say("report.cells.p_value", p=number(p, ".3g" if 0.045 < p < 0.055 else ".2g"))
    digits = int(np.ceil(-np.log10(least) - 1e-9))
    bound = np.ceil(least * 10**digits - 1e-9) / 10**digits
    return say("report.cells.p_at_most", p=number(bound, f".{digits}f"))


def _leading(study: Counts, parts: Matrix) -> Indices:
    """Cells by their flat position: those that depart, then the others, by their share of χ²."""
    sizes = (parts + study.departing).ravel().round(12)
    kept = np.sort(np.argpartition(-sizes, min(MOST_LISTED, sizes.size) - 1)[:MOST_LISTED])
    return kept[largest(sizes[kept], MOST_LISTED)]


def _verdict(study: Counts, cells: Indices, rows: Value, columns: Value) -> str:
    count, observed, expected = int(study.departing.sum()), study.active.values, study.expected
    # An excess is easier to picture than a deficit, which is only named for want of one.
    named = cells[: count or None]
    i, j = np.unravel_index(
        named[np.argmax(observed.flat[named] > expected.flat[named])], observed.shape
    )
    seen, due = measures([observed[i, j], expected[i, j]])
    key = "report.cells.excess" if observed[i, j] > expected[i, j] else "report.cells.deficit"
    cell = say(
        key, row=quoted(str(rows[i])), column=quoted(str(columns[j])), observed=seen, expected=due
    )
    if study.link is None:
        return say("report.cells.untested", cell=cell)
    return counted("report.cells.verdict", count, cell=cell)


def _cells(study: Counts, cells: Indices, parts: Matrix, rows: Value, columns: Value) -> Table:
    at = np.unravel_index(cells, parts.shape)
    observed, expected = study.active.values[at], study.expected[at]
    table = {
        say("chart.row"): rows[at[0]],
        say("report.column"): columns[at[1]],
        say("report.cells.observed"): observed,
        say("report.cells.expected"): expected,
        say("report.cells.share"): 100 * parts[at],
    }
    forms = [measure_format(observed), ".4g", ".2f" if parts.max() > 0.01 else ".2g"]
    formats = dict(zip(list(table)[2:], forms, strict=True))
    if study.link:
        table[say("report.cells.residual")] = _residuals(study, *at)
        formats[say("report.cells.residual")] = ".2f"
        marks = np.where(study.departing[at], say("report.yes"), say("report.no"))
        table[say("report.links.stands_out")] = marks
    return Table(table, formats)


def _residuals(study: Counts, i: Indices, j: Indices) -> Matrix:
    values = study.active.values
    return adjusted_residuals(
        values[i, j], values.sum(axis=1)[i], values.sum(axis=0)[j], study.ca.total
    )


def _along_first_axis(parts: Matrix, coord: Matrix, count: int) -> Indices:
    kept = foremost(parts.sum(axis=1), count)
    return kept[np.argsort(coord[kept, 0], kind="stable")]


def plate(study: Counts) -> Plate:
    found, observed, expected, link = study.ca, study.active.values, study.expected, study.link
    rows, columns = rows_of(study), columns_of(study)
    parts = (observed - expected) ** 2 / expected / found.total
    inertia = parts.sum()
    parts /= inertia
    cells = _leading(study, parts)
    i = _along_first_axis(parts, rows.coord, _ROWS)
    j = _along_first_axis(parts.T, columns.coord, _COLUMNS)
    drawn, residuals = np.ix_(i, j), _residuals(study, i[:, None], j)
    start = np.unravel_index(residuals.argmax(), residuals.shape)
    row = Choice("ligne", rows.heading, distinct(list(rows.names[i])), int(start[0]))
    column = Choice("colonne", columns.heading, distinct(list(columns.names[j])), int(start[1]))

    def written(numbers: list[str]) -> Value:
        return np.reshape(numbers, residuals.shape)

    title = say("report.cells.title" if residuals.size == parts.size else "report.cells.extract")
    grid = heatmap(
        title,
        say("report.cells.description"),
        observed[drawn],
        list(rows.names[i]),
        list(columns.names[j]),
        levels=residuals / (np.abs(residuals).max() or 1),
        words=written(measures(observed[drawn])),
        row_height=30 if len(i) < 10 else 20,
        colours=("individual", "variable"),
    )
    if (framed := np.nonzero(study.departing[drawn]))[0].size:
        grid.frame(framed[0], framed[1], "ink", outline=1)
    grid.frame(row, column)
    grid.pick(row, column)
    few = float(np.mean(expected < FEW))
    return Plate(
        controls=[row, column],
        panels=[grid.panel],
        values={
            "total": measures(found.total)[0],
            "tested": link is not None,
            **{kind: study.nature == kind for kind in ("amounts", "row_shares", "column_shares")},
            "linked": link is not None and link.found,
            "chi2": number(found.chi2, ".1f" if found.chi2 >= 10 else ".3g"),
            "freedom": counted("report.cells.freedom", found.degrees_of_freedom),
            "p_value": _p_value(study),
            "draws": link.draws if link else 0,
            "few": in_words(few, 0),
            "link": say("report.cells.link" if link and link.found else "report.cells.no_link"),
            "local": bool(study.departing.any() or (study.standing and study.standing.retained)),
            "frames": say("report.cells.frames") if framed[0].size else "",
            "least": measures(expected.min())[0],
            "cramer": number(np.sqrt(found.eigenvalues.mean()), ".2g"),
            "verdict": _verdict(study, cells, rows.names, columns.names),
            "drawn_cut": residuals.size < parts.size,
            "observed": live(written(measures(observed[drawn])))[row, column],
            "expected": live(written(measures(expected[drawn])))[row, column],
            "share": live(written(shares(parts[drawn])))[row, column],
            "gap": Check(inertia, found.inertia, 1e-9 * max(1, inertia)),
            "cut": parts.size > MOST_LISTED,
            "table": _cells(study, cells, parts, rows.names, columns.names),
        },
        data={
            "note": title,
            "rows": rows.names[i],
            "columns": columns.names[j],
            "counts": observed[drawn],
        },
    )
