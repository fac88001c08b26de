"""Each axis of a CA or an MCA, described by the points that it opposes."""

import numpy as np

from planches.locale import number, say
from planches.plate import Axis, Choice, Panel, Plate, Value, text

from ....charts.formats import shares
from ....charts.named_bars import named_bars
from ....maths.arrays import Indices
from ...counts import Counts
from ...names import printables
from ...ranking import largest
from ...request import SHOWN_AXES
from ...sentences import counted, in_words, listed
from ...survey import Survey
from ._sides import Active, Correspondences, columns_of, level_names, quoted, rows_of

_BARS = 12
_NAMED = 3


def _end(points: Active, k: int, sign: int) -> str:
    """On one side of an axis, the points that contribute most, if half the mean or more."""
    parts = np.where(sign * points.coord[:, k] > 0, points.contrib[:, k], 0).round(9)
    count = np.clip(np.sum(parts >= round(50 / len(parts), 9)), 1, _NAMED)
    return listed(map(quoted, points.names[largest(parts, int(count))]))


def _opposition(study: Correspondences, rows: Active, columns: Active, k: int) -> str:
    plus, minus = _end(columns, k, 1), _end(columns, k, -1)
    if isinstance(study, Survey):
        return say("report.axis.opposes", plus=plus, minus=minus)
    high, low = _end(rows, k, 1), _end(rows, k, -1)
    return say("report.opposition.counts", high=high, low=low, plus=plus, minus=minus)


def _on_counts(study: Counts, rows: Active, columns: Active, k: int) -> list[str]:
    if study.shown.variances[k] > 1 - 1e-9:
        return [say("report.opposition.blocks")]
    # Among few points, one always contributes much.
    return [
        say(
            "report.opposition.dominated",
            name=quoted(side.names[parts.argmax()]),
            share=in_words(parts.max() / 100, 0),
        )
        for side in (rows, columns)
        if (parts := side.contrib[:, k]).max() > max(50, 400 / len(parts))
    ]


def _on_survey(study: Survey, levels: Active, k: int) -> list[str]:
    eta2, questions = study.eta2[:, k], printables(list(study.levels))
    strong = largest(eta2, min(_NAMED, int(np.sum(eta2 >= eta2.mean() - 1e-9))))
    names = (
        say("report.because", name=quoted(questions[j]), size=number(eta2[j], ".2f"))
        for j in strong
    )
    told = [counted("report.opposition.questions", len(strong), names=listed(names))]
    rare = levels.contrib[study.rare, k].sum() / 100
    return told + [say("report.opposition.rare", share=in_words(rare, 0))] * int(rare > 0.5)


def _doubt(study: Correspondences) -> str:
    if study.standing is None or study.standing.retained >= study.shown.rank:
        return ""
    axis = study.standing.retained + 1
    if axis == study.shown.rank:
        return say("report.axis.doubt_last", axis=axis)
    return say("report.axis.doubt_from", axis=axis) if axis > 1 else say("report.axis.doubt_all")


def _bars(
    title: str, points: Active, names: Value, axis: Choice, colour: str
) -> tuple[Panel, Value]:
    """The points that contribute most to the axis chosen, and their share of it."""
    ranked: list[Indices] = []
    for coord, contrib in zip(points.coord.T, points.contrib.T, strict=True):
        kept = largest(contrib, _BARS)
        ranked.append(kept[largest((np.sign(coord) * contrib)[kept], _BARS)])
    order = np.array(ranked)
    cells = order, np.arange(len(order))[:, None]
    parts = points.contrib[cells]
    signed = np.sign(points.coord[cells]) * parts
    reach = 1.05 * parts.max()
    panel = named_bars(
        text(title, axis + 1),
        say("report.opposition.description"),
        axis.pick(names[order]),
        axis.pick(signed),
        Axis(-reach, reach, say("report.opposition.signed_axis")),
        colour,
        format=".1f" if reach > 5 else ".2g",
        headings=(points.heading, say("report.opposition.signed")),
    )
    return panel, axis.pick(shares(parts.sum(axis=1) / 100))


def plate(study: Correspondences) -> Plate:
    rows, columns, count = rows_of(study), columns_of(study), study.shown.rank
    axis = Choice("axe", say("chart.axis"), [str(k + 1) for k in range(count)])
    parts = shares(study.fit.percent[:count] / 100)
    if isinstance(study, Counts):
        titles = [say(f"report.opposition.of.{side}", axis="{:d}") for side in ("rows", "columns")]
        remarks = [_on_counts(study, rows, columns, k) for k in range(count)]
        names = columns.names
    else:
        titles = [say(f"report.opposition.of.{side}", axis="{:d}") for side in ("people", "levels")]
        remarks = [_on_survey(study, columns, k) for k in range(count)]
        names = level_names(study.levels, short=True)
    left, rows_share = _bars(titles[0], rows, rows.names, axis, "individual")
    right, columns_share = _bars(titles[1], columns, names, axis, "variable")
    return Plate(
        controls=[axis],
        panels=[left, right] if isinstance(study, Counts) else [right, left],
        values={
            "shares": parts,
            "doubt": _doubt(study),
            "opposes": [_opposition(study, rows, columns, k) for k in range(count)],
            "remarks": [" ".join(told) for told in remarks],
            **{f"has_{k + 1}": k < count for k in range(SHOWN_AXES)},
            "share": axis.pick(parts),
            "rows_share": rows_share,
            "columns_share": columns_share,
        },
    )
