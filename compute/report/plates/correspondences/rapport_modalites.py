"""The levels of a questionnaire: their sizes, the rare ones, and those that go together."""

import numpy as np

from planches.locale import number, say
from planches.plate import Check, Plate, Table

from ....charts.formats import measures
from ....maths.significance.cells import MOST_PAIRED, Pairs, linked_levels
from ...names import printables
from ...ranking import MOST_LISTED, foremost, largest
from ...sentences import counted, listed
from ...survey import RARE, Survey
from ._sides import level_names, quoted


def _levels(study: Survey) -> Table:
    cloud = study.mca.cloud
    kept = foremost(-cloud.shares, MOST_LISTED)
    weights = None if study.counts is None else np.tile(study.counts, len(cloud.sizes))
    questions = np.repeat(printables(list(study.levels)), cloud.sizes)
    columns = {
        say("report.levels.question"): questions,
        say("report.heading.level"): np.concatenate([*map(printables, study.levels.values())]),
        say("report.levels.size"): np.bincount(cloud.chosen.ravel(), weights),
        say("report.heading.share"): 100 * cloud.shares,
        say("report.levels.rare"): np.where(study.rare, say("report.yes"), say("report.no")),
    }
    formats = {say("report.levels.size"): "d", say("report.heading.share"): ".3g"}
    return Table({name: column[kept] for name, column in columns.items()}, formats)


def _pairs(study: Survey, pairs: Pairs) -> Table:
    names = level_names(study.levels)[pairs.levels[:MOST_LISTED]]
    observed, expected = say("report.cells.observed"), say("report.cells.expected")
    return Table(
        {
            say("report.heading.level"): names[:, 0],
            say("report.levels.partner"): names[:, 1],
            observed: pairs.observed[:MOST_LISTED],
            expected: pairs.expected[:MOST_LISTED],
        },
        {observed: "d", expected: ".4g"},
    )


def _verdict(study: Survey, pairs: Pairs) -> str:
    if not len(pairs.levels):
        return counted("report.levels.verdict", 0, pair="")
    first, second = map(quoted, level_names(study.levels)[pairs.levels[0]])
    observed, expected = measures([pairs.observed[0], pairs.expected[0]])
    pair = say(
        "report.levels.pair", first=first, second=second, observed=observed, expected=expected
    )
    return counted("report.levels.verdict", len(pairs.levels), pair=pair)


def plate(study: Survey) -> Plate:
    cloud, pairs = study.mca.cloud, linked_levels(study.mca.cloud, study.counts)
    count = int(study.rare.sum())
    rare = level_names(study.levels)[largest(-cloud.shares, count)]
    p, q = len(cloud.shares), len(cloud.sizes)
    return Plate(
        values={
            "people": len(cloud.weights) if study.counts is None else measures(study.size)[0],
            "counted": study.counts is not None,
            "sampled": study.counts is None and study.table.weights is not None,
            "count": p,
            "rare": counted(
                "report.levels.rare_ones",
                count,
                names=listed(map(quoted, rare), 3),
                share=number(RARE, ".0%"),
            ),
            "rare_briefly": counted("report.levels.rare_briefly", count, share=number(RARE, ".0%")),
            "any_rare": count > 0,
            "missing": counted("report.levels.missing", study.n_missing),
            "cut": p > MOST_LISTED,
            "table": _levels(study),
            "verdict": _verdict(study, pairs),
            "any_pairs": len(pairs.levels) > 0,
            "pairs": _pairs(study, pairs) if len(pairs.levels) else "",
            "pairs_cut": len(pairs.levels) > MOST_LISTED,
            "paired": MOST_PAIRED if p > MOST_PAIRED else 0,
            "gap": Check(study.mca.inertia / (p / q - 1), 1, 1e-6),
        }
    )
