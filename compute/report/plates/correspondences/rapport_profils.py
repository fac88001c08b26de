"""The profiles of a table of counts, beside the mean ones."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Choice, Panel, Plate, Table, Value

from ....charts.formats import measure_format, shares
from ....charts.named_bars import named_bars, signed
from ....charts.names import distinct
from ....maths.arrays import Indices, Matrix
from ...counts import Counts
from ...ranking import foremost
from ._sides import Active, Values, columns_of, rows_of

_LINES, _BARS = 60, 12


def _profiles(counts: Matrix, kept: Indices) -> Matrix:
    return np.asarray(counts[kept] / counts[kept].sum(axis=1, keepdims=True))


def _bars(title: str, choice: Choice, profiles: Matrix, other: Active) -> Panel:
    """Of a long profile, the entries that take it farthest from the mean one."""
    gaps = profiles - other.weights
    shown = np.array([foremost(gap**2 / other.weights, _BARS) for gap in gaps])
    own, mean = np.take_along_axis(profiles, shown, axis=1), other.weights[shown]
    panel = named_bars(
        title if len(other.names) <= _BARS else say("report.profiles.extract", title=title),
        say("report.profiles.description"),
        choice.pick(other.names[shown]),
        choice.pick(100 * own),
        Axis(0, 105 * max(own.max(), mean.max()), say("report.profiles.axis")),
        signed(choice.pick(own - mean)),
        format=".1f" if own.max() > 0.05 else ".2g",
        headings=(other.heading, say("report.heading.percent")),
    )
    at, places = choice.pick(100 * mean), np.arange(shown.shape[1])
    panel.segments(at, places - 0.45, at, places + 0.45, "ink", width=2)
    return panel


def _table(side: Active, kept: Indices, profiles: Matrix, other: Active, across: Indices) -> Table:
    """Profiles in percent, over the mean one."""
    numbers = 100 * np.vstack([profiles, other.weights])[:, across]
    names: Value = np.append(side.names[kept], say("report.profiles.mean"))
    headings = distinct([side.heading, *other.names[across]])
    form = ".1f" if numbers.max() > 5 else ".2g"
    return Table(
        dict(zip(headings, [names, *numbers.T], strict=True)), dict.fromkeys(headings[1:], form)
    )


def _margin(side: Active, kept: Indices, counts: Matrix) -> Table:
    totals, total = counts[kept].sum(axis=1), say("report.profiles.total")
    weight = say("report.profiles.weight")
    return Table(
        {side.heading: side.names[kept], total: totals, weight: 100 * side.weights[kept]},
        {total: measure_format(totals), weight: ".3g"},
    )


def plate(study: Counts) -> Plate:
    counts, cloud = study.active.values, study.ca.cloud
    rows, columns = rows_of(study), columns_of(study)
    inertias = rows.weights * cloud.row_squares(), columns.weights * cloud.column_squares()
    sides = (
        ("ligne", "rows", say("report.profiles.row_title"), counts, rows, columns, inertias),
        (
            "colonne",
            "columns",
            say("report.profiles.column_title"),
            counts.T,
            columns,
            rows,
            inertias[::-1],
        ),
    )
    controls, panels = [], []
    values: Values = {"lines": _LINES, "bars": _BARS}
    for name, key, title, lines, side, other, (own, others) in sides:
        kept = foremost(own, _LINES)
        profiles = _profiles(lines, kept)
        choice = Choice(
            name, side.heading, distinct(list(side.names[kept])), int(own[kept].argmax())
        )
        controls.append(choice)
        panels.append(_bars(title, choice, profiles, other))
        values[key] = _table(side, kept, profiles, other, foremost(others, _BARS))
        values[f"{key}_margin"] = _margin(side, kept, lines)
        values[f"{key}_weight"] = choice.pick(shares(side.weights[kept]))
    values |= {"long": max(counts.shape) > _BARS, "cut": max(counts.shape) > _LINES}
    return Plate(controls=controls, panels=panels, values=values)
