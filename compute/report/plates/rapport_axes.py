"""Each axis of a report, described by its variables and its individuals."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Choice, Plate, Value, text

from ...charts.formats import coefficient, shares
from ...charts.named_bars import named_bars, signed
from ...maths.arrays import Indices, Mask, Matrix, Vector
from ..example import example
from ..first_axes import Side
from ..ranking import largest
from ..request import SHOWN_AXES
from ..sentences import in_words, listed
from ..study import Study

_BARS = 12
_NAMED = 4
_TAKEN = 0.75  # of an axis, by one variable


def _strong(correlations: Vector, sign: int) -> Mask:
    return np.asarray(sign * correlations >= min(0.5, 0.75 * np.abs(correlations).max()))


def _side(study: Study, correlations: Vector, sign: int) -> str:
    """The variables that an axis follows closely in one direction, with their correlations."""
    order = largest(sign * correlations, int(_strong(correlations, sign).sum()))
    words = (
        say("report.because", name=study.columns[j], size=coefficient(correlations[j]))
        for j in order
    )
    return listed(words, _NAMED)


def _variables(study: Study, k: int) -> str:
    """Unscaled, the widest variable can make an axis alone, whatever follows it."""
    said, parts = _followed(study, k), study.first.var.contrib[:, k] / 100
    if study.request.scale or parts.max() < _TAKEN:
        return said
    name, part = study.columns[parts.argmax()], in_words(parts.max(), 0)
    return f"{said} {say('report.axis.taken', name=name, share=part)}"


def _followed(study: Study, k: int) -> str:
    correlations = study.correlations[:, k]
    plus, minus = _side(study, correlations, 1), _side(study, correlations, -1)
    if plus and minus:
        return say("report.axis.opposes", plus=plus, minus=minus)
    if k == 0 and correlations.min() > 1e-9:
        return say(
            "report.axis.size_even" if _strong(correlations, 1).all() else "report.axis.size",
            names=plus,
        )
    return say("report.axis.rises", names=plus) if plus else say("report.axis.falls", names=minus)


def _individuals(study: Study, k: int) -> str:
    scores, parts = study.first.ind.coord[:, k], study.first.ind.contrib[:, k] / 100
    count = 1 if len(scores) < 10 else 2
    ends = (largest(sign * scores, count) for sign in (1, -1))
    plus, minus = (listed(study.rows[e[scores[e] / scores[e[0]] > 1e-9]]) for e in ends)
    told = [say("report.axis.ends", plus=plus, minus=minus)]
    if parts.max() > max(0.3, 6 / len(scores)):
        told.append(
            say(
                "report.axis.dominated",
                name=study.rows[parts.argmax()],
                share=in_words(parts.max(), 0),
            )
        )
    if study.first.eigenvalues[k] < (1 - 1e-9) * study.fit.inertia / len(study.columns):
        told.append(say("report.axis.weak" if study.request.scale else "report.axis.below_mean"))
    return " ".join(told)


def _doubt(study: Study) -> str:
    """Which of the axes described may be chance's."""
    retained = study.analysis.standing.retained
    if retained >= study.axes:
        return ""
    if retained + 1 == study.axes:
        return say("report.axis.doubt_last", axis=retained + 1)
    return (
        say("report.axis.doubt_from", axis=retained + 1)
        if retained
        else say("report.axis.doubt_all")
    )


def _leading(study: Study, side: Side, shown: Matrix) -> Indices:
    """For each axis, those of `side` that contribute most, from the highest `shown` down."""
    ranked = []
    for k in range(study.axes):
        kept = largest(side.contrib[:, k], _BARS)
        ranked.append(kept[largest(shown[kept, k], _BARS)])
    return np.array(ranked)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, axes = study.first, np.arange(study.axes)
    axis = Choice("axe", say("chart.axis"), [str(k + 1) for k in axes])
    variables, individuals = (
        _leading(study, first.var, study.correlations),
        _leading(study, first.ind, first.ind.coord),
    )

    def of(table: Matrix, positions: Indices) -> Value:
        return table[positions, axes[:, None]]

    correlations, scores = (
        axis.pick(of(study.correlations, variables)),
        of(first.ind.coord, individuals),
    )
    parts = shares(first.percent[: study.axes] / 100)
    reach = 1.05 * np.abs(scores).max()
    estimated = axis.pick(study.circled[individuals])
    panels = [
        named_bars(
            text(say("report.axis.variables_title", axis="{:d}"), axis + 1),
            say("report.axis.variables_description"),
            axis.pick(study.columns[variables]),
            correlations,
            Axis(-1, 1, say("report.axis.correlation"), ticks=[-1, -0.5, 0, 0.5, 1]),
            signed(correlations),
            format=".2f",
            headings=(say("chart.variable"), say("chart.correlation")),
        ),
        named_bars(
            text(say("report.axis.individuals_title", axis="{:d}"), axis + 1),
            say("report.axis.individuals_description"),
            axis.pick(study.rows[individuals]),
            axis.pick(scores),
            Axis(-reach, reach, say("report.axis.coordinate_axis")),
            np.where(estimated, "grey", "individual"),
            format=".2f" if study.request.scale else ".3g",
            headings=(say("chart.individual"), say("report.axis.coordinate")),
        ),
    ]
    return Plate(
        controls=[axis],
        panels=panels,
        values={
            "shares": parts,
            "doubt": _doubt(study),
            "variables": [_variables(study, k) for k in range(study.axes)],
            "individuals": [_individuals(study, k) for k in range(study.axes)],
            **{f"has_{k + 1}": k < study.axes for k in range(SHOWN_AXES)},
            "share": axis.pick(parts),
            "variables_share": axis.pick(
                shares(of(first.var.contrib, variables).sum(axis=1) / 100)
            ),
            "individuals_share": axis.pick(
                shares(of(first.ind.contrib, individuals).sum(axis=1) / 100)
            ),
        },
        data={
            "columns": study.columns[variables],
            "correlations": of(study.correlations, variables),
        },
    )
