"""Which variables separate the groups of a report: one by one, then together."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Choice, Plate

from ....charts.named_bars import named_bars
from ....maths.arrays import Indices, Mask, Matrix
from ....maths.discriminant import discriminant, recognised
from ....maths.scaling import standardise_known
from ....maths.significance.groups import separating_groups
from ...example import example
from ...factorial import Factorial
from ...names import printable
from ...ranking import foremost, largest
from ...sentences import counted, in_words, listed
from ._marks import BARS, gap_bars
from ._traits import Means, Traits, level_name, sample, traits_of

MOST_COLUMNS, MOST_LEVELS = 8, 12
_TESTED_CELLS, _FEWEST_TESTED = 1_000_000, 2_000
_FEWEST_MEMBERS, _MOST_TRAITS = 5, 200
_PENALTY = 0.01  # on variances of 1: dependent columns, such as a question's levels, need one
_NAMED = 3


def _together(traits: Traits, values: Matrix, codes: Indices) -> str:
    """Fisher's discriminant analysis of the groups that are large enough to try it on."""
    sizes = np.bincount(codes)
    large = np.flatnonzero(sizes >= _FEWEST_MEMBERS)
    rows = np.isin(codes, large)
    if not 2 <= len(large) <= MOST_LEVELS or values.shape[1] > min(_MOST_TRAITS, rows.sum() / 2):
        return ""
    z = standardise_known(np.where(np.isnan(values[rows]).all(axis=0), 0, values[rows])).values
    groups = np.searchsorted(large, codes[rows])
    rule = discriminant(z, groups, penalty=_PENALTY)
    if not rule.ratios.size:
        return ""
    parts = np.abs(rule.axes[:, 0])
    leading = largest(parts, min(_NAMED, int(np.count_nonzero(parts >= parts.max() / 2))))
    return say(
        "report.groups.together",
        share=in_words(recognised(z, groups, penalty=_PENALTY).mean(), 0),
        chance=in_words(1 / len(large), 0),
        names=listed(traits.names[leading]),
    )


def _alone(name: str, traits: Traits, means: Means, apart: Mask) -> str:
    order = largest(np.where(apart, means.eta2, -1), int(apart.sum()))
    found = (
        say("report.because", name=traits.names[j], size=in_words(means.eta2[j], 0)) for j in order
    )
    return counted(
        "report.groups.alone", len(order), column=printable(name), found=listed(found, 4)
    )


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    groupings = dict(list(study.groupings.items())[:MOST_COLUMNS])
    if not groupings:
        return Plate()
    traits, n = traits_of(study), len(study.table.rows)
    rows = sample(n, max(_FEWEST_TESTED, _TESTED_CELLS // (len(traits.names) * len(groupings))))
    values, codes = traits.take(rows), [own.codes[rows] for own in groupings.values()]
    apart = separating_groups(values, codes, traits.weights[rows])
    together = [_together(traits, values, c) if apart[i].any() else "" for i, c in enumerate(codes)]
    told, options, gaps, owners, ratios = [], [], [], [], []
    for i, (name, grouping) in enumerate(groupings.items()):
        means = traits.means(grouping.codes)
        told.append(f"{_alone(name, traits, means, apart[i])} {together[i]}".strip())
        ratios.append(means.eta2)
        for level in foremost(grouping.shares, MOST_LEVELS):
            options.append(level_name(name, grouping.levels[level]))
            gaps.append(means.gaps[level])
            owners.append(i)
    order = np.array([largest(own, BARS) for own in ratios])
    titles = [say("report.groups.ratios_title", column=printable(name, 24)) for name in groupings]
    group = Choice("groupe", say("report.groups.group"), options)

    def of(table: Matrix | Mask) -> Matrix:
        return np.asarray(np.take_along_axis(table, order, axis=1)[owners])

    bars = named_bars(
        group.pick([titles[i] for i in owners]),
        say("report.groups.ratios_description"),
        group.pick(traits.names[order][owners]),
        group.pick(of(np.array(ratios))),
        Axis(0, 1, say("report.groups.ratio_axis"), ticks=[0, 0.5, 1], format=".0%"),
        group.pick(np.where(of(apart), "variable", "grey")),
        format=".0%",
        headings=(say("chart.name"), say("report.heading.eta2")),
    )
    return Plate(
        controls=[group],
        panels=[bars, gap_bars(say("report.groups.gaps_title"), traits, np.array(gaps), group)],
        values={
            "told": told,
            "together": any(together),
            "fewest": _FEWEST_MEMBERS,
            "sampled": len(rows) < n,
            "rows": len(rows),
            "cut": len(groupings) < len(study.groupings),
            "columns": MOST_COLUMNS,
            "levels_cut": any(len(own.levels) > MOST_LEVELS for own in groupings.values()),
            "levels": MOST_LEVELS,
        },
        data={"names": traits.names[order], "eta2": np.take_along_axis(np.array(ratios), order, 1)},
    )
