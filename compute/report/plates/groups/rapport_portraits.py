"""What marks each of a report's clusters: its variables, its levels and its most typical rows."""

import numpy as np

from planches.locale import say
from planches.plate import Choice, Columns, Panel, Plate, Table, live

from ....charts.formats import share, shares
from ....charts.maps import individuals_map, titled_axes
from ....maths.arrays import Indices, squared_norms
from ...example import example
from ...factorial import Factorial
from ...ranking import MOST_LISTED, largest
from ...sentences import counted, listed
from ._marks import MARKED, gap_bars, marks
from ._traits import level_name, traits_of

_NAMED = 3
_NOTABLE = 2  # the usual bound on a v-test


def _levels(study: Factorial, members: Indices) -> str:
    """The levels of the group columns that these rows hold more often than the others do."""
    weights = study.fit.cloud.weights
    own = weights[members] / weights[members].sum()
    # What the rows are worth to a mean, against all the others.
    worth = 1 / (own @ own) / max(1 - weights[members].sum(), 1e-12)
    found = []
    for name, grouping in list(study.groupings.items())[:MOST_LISTED]:
        usual = grouping.shares
        held = np.bincount(grouping.codes[members], own, len(usual))
        gaps = (held - usual) / np.sqrt(usual * (1 - usual).clip(1e-12))
        gaps *= np.bincount(grouping.codes[members], minlength=len(usual)) > 1  # One is no trend.
        for level in largest(gaps, _NAMED):
            if gaps[level] >= max(MARKED, _NOTABLE / np.sqrt(worth)):
                parts = {"own": share(held[level], 0), "usual": share(usual[level], 0)}
                label = level_name(name, grouping.levels[level])
                found.append((-gaps[level], say("report.groups.against", name=label, **parts)))
    return listed(words for _, words in sorted(found)[:_NAMED])


def _map(study: Factorial, labels: Indices) -> Panel:
    """A cloud that has one axis gets an empty second."""
    points, parts = (
        np.concatenate([own, 0 * own], axis=-1)[..., :2]
        for own in (study.shown.scores, study.fit.percent[: study.shown.rank] / 100)
    )
    # Names are sorted as texts, and colours follow their order.
    names = np.char.rjust((np.arange(labels.max() + 1) + 1).astype(str), 1 + (labels.max() > 8))
    return individuals_map(
        points,
        study.rows,
        titled_axes(np.arange(2), live(shares(parts))),
        title=say("report.clusters.map_title"),
        groups=names[labels],
        most_names=_NAMED,
    )


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    if study.clusters is None:
        return Plate()
    labels, traits, method = study.clusters.labels, traits_of(study), study.table.method
    means, centres = traits.means(labels), study.shown.groups(labels).centres
    distances = squared_norms(study.shown.scores - centres[labels])
    unit = "report.clusters.rows" if method == "ca" else "report.clusters.individuals"
    told, typical = [], []
    for k in range(len(centres)):
        members = np.flatnonzero(labels == k)
        typical.append(listed(study.rows[members[largest(-distances[members], _NAMED)]]))
        found = {f"report.clusters.high.{method}": marks(traits, means, k, 1)}
        if method != "mca":  # An answer that is rare in a cluster only mirrors a frequent one.
            found[f"report.clusters.low.{method}"] = marks(traits, means, k, -1)
        said = [say(key, names=names) for key, names in found.items() if names]
        said = said or [say("report.clusters.average")]
        if levels := _levels(study, members):
            said.append(say("report.clusters.levels", names=levels))
        key = "report.clusters.whole" if len(members) <= _NAMED else "report.clusters.typical"
        lead = say("report.clusters.lead", number=k + 1, size=counted(unit, len(members)))
        told.append(" ".join([lead, *said, say(key, names=typical[-1])]))
    numbers = [str(k + 1) for k in range(len(centres))]
    cluster = Choice("classe", say("report.heading.cluster"), numbers)
    axes = {say("report.axis_number", number=k + 1): own for k, own in enumerate(centres.T)}
    first: Columns = {
        say("report.heading.cluster"): numbers,
        say("report.heading.size"): np.bincount(labels),
    }
    form = ".2f" if np.abs(centres).max() > 0.1 else ".3g"
    return Plate(
        controls=[cluster],
        panels=[
            _map(study, labels),
            gap_bars(say("report.clusters.gaps_title"), traits, means.gaps, cluster),
        ],
        values={
            "told": told,
            "marked": MARKED,
            "size": cluster.pick(np.bincount(labels)),
            "typical": cluster.pick(typical),
            "centres": Table({**first, **axes}, dict.fromkeys(axes, form)),
        },
        data={"centres": centres},
    )
