"""How closely each question of an MCA, and each column of numbers, follows the axes."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Choice, Panel, Plate, Table, Value, text

from ....charts.named_bars import named_bars, signed
from ....maths.arrays import Matrix
from ...checks import check
from ...names import printables
from ...ranking import MOST_BARS, MOST_LISTED, foremost, largest
from ...survey import Survey
from ._sides import Values
from .rapport_points import by_axis


def _ranked(axis: Choice, names: Value, numbers: Matrix) -> tuple[Value, Value]:
    """The names and numbers that are largest on the axis chosen."""
    order = np.array([largest(np.abs(column), MOST_BARS) for column in numbers.T])
    return axis.pick(names[order]), axis.pick(np.take_along_axis(numbers.T, order, axis=1))


def _table(heading: str, names: Value, numbers: Matrix) -> Table:
    kept = foremost(np.abs(numbers).max(axis=1), MOST_LISTED)
    return by_axis(heading, names[kept], numbers[kept], ".3f")


def _correlations(axis: Choice, names: Value, correlations: Matrix) -> Panel:
    names, sizes = _ranked(axis, names, correlations)
    return named_bars(
        text(say("report.questions.numbers_title", axis="{:d}"), axis + 1),
        say("report.axis.variables_description"),
        names,
        sizes,
        Axis(-1, 1, say("report.axis.correlation"), ticks=[-1, 0, 1]),
        signed(sizes),
        format=".2f",
        headings=(say("report.map.supplementary"), say("chart.correlation")),
    )


def plate(study: Survey) -> Plate:
    shown, eta2, heading = study.shown, study.eta2, say("report.levels.question")
    axis = Choice("axe", say("chart.axis"), [str(k + 1) for k in range(shown.rank)])
    questions, numbers = printables(list(study.levels)), printables(study.table.columns)
    panels = [
        named_bars(
            text(say("report.questions.title", axis="{:d}"), axis + 1),
            say("report.questions.description"),
            *_ranked(axis, questions, eta2),
            Axis(0, 1, say("report.heading.eta2"), ticks=[0, 0.5, 1]),
            "variable",
            format=".2f",
            headings=(heading, say("report.heading.eta2")),
        )
    ]
    measured = np.mean([shown.groups(codes).eta2 for codes in study.answers.T], axis=0)
    values: Values = {
        "mean": axis.pick(eta2.mean(axis=0)),
        "gap": check(study, measured, shown.variances),
        "table": _table(heading, questions, eta2),
        "bars": MOST_BARS if max(len(questions), len(numbers)) > MOST_BARS else 0,
        "cut": max(len(questions), len(numbers)) > MOST_LISTED,
        "any_numbers": len(numbers) > 0,
    }
    if len(numbers):
        panels.append(_correlations(axis, numbers, study.extra_correlations))
        values["numbers"] = _table(
            say("report.map.supplementary"), numbers, study.extra_correlations
        )
    return Plate(controls=[axis], panels=panels, values=values)
