"""Where the groups of a report's text columns stand on the axes."""

import numpy as np

from planches.locale import number, say
from planches.plate import Columns, Plate, Table

from ....charts.formats import share_format
from ....maths.arrays import Vector
from ....maths.scaling import are_equal
from ....maths.significance.groups import separating_groups
from ...example import example
from ...factorial import Factorial, Grouping
from ...names import printable, printables
from ...ranking import MOST_LISTED, foremost, largest
from ...request import SHOWN_AXES
from ...sentences import counted, in_words, listed

_NAMED = 3
_NOTABLE = 2  # the usual bound on a v-test


def _side(grouping: Grouping, axis: int, sign: int) -> str:
    tests = sign * grouping.v_test[:, axis]
    notable = tests >= max(min(_NOTABLE, np.abs(tests).max()), np.abs(tests).max() / 4)
    words = (
        say(
            "report.because",
            name=printable(grouping.levels[g]),
            size=number(sign * tests[g], ".1f"),
        )
        for g in largest(tests, int(notable.sum()))
    )
    return listed(words, _NAMED)


def _levels(name: str, grouping: Grouping, axis: int) -> str:
    """The levels that stand at the ends of an axis, with their v-tests."""
    plus, minus = _side(grouping, axis, 1), _side(grouping, axis, -1)
    sides = [say("report.groups.positive", levels=plus)] * bool(plus)
    sides += [say("report.groups.negative", levels=minus)] * bool(minus)
    return say(
        "report.groups.on_axis",
        column=printable(name),
        share=in_words(grouping.eta2[axis]),
        sides=say("report.comma").join(sides),
    )


def _separation(name: str, axes: list[int], ratios: Vector) -> str:
    """`axes` are those that the column separates, the best first."""
    key = "report.groups.separation" if len(axes) == 1 else "report.groups.best_separation"
    return say(key, column=printable(name), axis=axes[0] + 1, share=in_words(ratios[axes[0]]))


def _tables(groupings: dict[str, Grouping], weighted: bool) -> dict[str, Table]:
    """The centres and v-tests of the levels; if these are too many, of the largest."""
    every = list(groupings.values())
    shares = np.concatenate([own.shares for own in every])
    kept = foremost(shares, MOST_LISTED)
    pairs = [(name, level) for name, own in groupings.items() for level in own.levels]
    first: Columns = {
        say("report.heading.level"): printables([pairs[k][1] for k in kept]),
        say("report.column"): printables([pairs[k][0] for k in kept]),
        say("report.heading.size"): np.concatenate([np.bincount(g.codes) for g in every])[kept],
        **({say("report.groups.weight"): shares[kept]} if weighted else {}),
    }
    formats = {say("report.groups.weight"): share_format(shares[kept])} if weighted else {}
    tables = {}
    for key, parts in ("centres", [g.centres for g in every]), ("tests", [g.v_test for g in every]):
        numbers = np.vstack(parts)[kept].T
        axes = {say("report.axis_number", number=k + 1): row for k, row in enumerate(numbers)}
        form = ".2f" if np.abs(numbers).max() > 0.1 else ".3g"
        tables[key] = Table({**first, **axes}, dict.fromkeys(axes, form) | formats)
    return tables


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    names = list(study.groupings)[:MOST_LISTED]
    if not names:
        return Plate(values={"any": False, "levels": [""] * SHOWN_AXES})
    groupings = {name: study.groupings[name] for name in names}
    ratios, weights = np.array([own.eta2 for own in groupings.values()]), study.fit.cloud.weights
    apart = separating_groups(study.shown.scores, [g.codes for g in groupings.values()], weights)
    cells = sorted(np.argwhere(apart), key=lambda at: -ratios[tuple(at)])
    found = [
        _separation(names[i], [k for column, k in cells if column == i], ratios[i])
        for i in dict.fromkeys(i for i, _ in cells)
    ]
    levels = [
        " ".join(_levels(names[i], groupings[names[i]], k) for i in leading[:_NAMED])
        for k in range(SHOWN_AXES)
        for leading in [[i for i, axis in cells if axis == k]]
    ]
    by_axis = [
        say("report.groups.axis", axis=k + 1, levels=own) for k, own in enumerate(levels) if own
    ]
    columns = {say("report.axis_number", number=k + 1): own for k, own in enumerate(ratios.T)}
    formats = {heading: share_format(column) for heading, column in columns.items()}
    weighted = not are_equal(weights)
    return Plate(
        values={
            "any": True,
            "table": Table({say("report.column"): printables(names), **columns}, formats),
            "verdict": counted("report.groups.verdict", len(found), found=listed(found, 4)),
            "briefly": counted("report.groups.verdict", len(found), found=listed(found, 2)),
            "levels": levels,
            "apart": bool(by_axis),
            "by_axis": by_axis or "",
            "weighted": weighted,
            "size": study.size,
            "inflated": abs(study.size - len(weights)) > 1e-6,
            "cut": len(names) < len(study.groupings),
            "levels_cut": sum(len(own.levels) for own in groupings.values()) > MOST_LISTED,
            **_tables(groupings, weighted),
        },
        data={"columns": printables(names), "correlation_ratios": ratios},
    )
