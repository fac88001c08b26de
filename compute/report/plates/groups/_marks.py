"""What marks a group of rows, in words and in bars."""

import numpy as np

from planches.locale import say
from planches.plate import Axis, Choice, Panel, Texts

from ....charts.named_bars import named_bars, signed
from ....maths.arrays import Indices, Matrix
from ...ranking import largest
from ...sentences import listed
from ._traits import Means, Traits

BARS = 10
MARKED = 0.4  # standard deviations from the overall mean
_NAMED = 3


def marks(traits: Traits, means: Means, group: int, sign: int) -> str:
    """The traits that lie farthest on one side of their overall mean, with both means."""
    gaps = sign * means.gaps[group]
    order = largest(gaps, min(_NAMED, int(np.count_nonzero(gaps >= MARKED))))
    own, usual = (traits.written(of[order], order) for of in (means.groups[group], means.overall))
    found = zip(traits.names[order], own, usual, strict=True)
    return listed(say("report.groups.against", name=n, own=a, usual=b) for n, a, b in found)


def gap_bars(title: Texts, traits: Traits, gaps: Matrix, group: Choice) -> Panel:
    """The largest gaps of the `group` chosen, from the highest to the lowest."""
    kept: list[Indices] = [largest(np.abs(row), BARS) for row in gaps]
    order = np.array([some[largest(row[some], BARS)] for row, some in zip(gaps, kept, strict=True)])
    bars = group.pick(np.take_along_axis(gaps, order, axis=1))
    reach = 1.05 * max(np.abs(gaps).max(), 1)
    return named_bars(
        title,
        say("report.groups.gaps_description"),
        group.pick(traits.names[order]),
        bars,
        Axis(-reach, reach, say("report.groups.gap_axis")),
        signed(bars),
        format=".2f",
        headings=(say("chart.name"), say("report.groups.gap")),
    )
