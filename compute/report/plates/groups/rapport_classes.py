"""Ward's tree of a report's rows, where it is cut, and whether noise is cut as cleanly."""

import numpy as np

from planches.locale import say
from planches.plate import Plate

from ....charts.names import GROUPS
from ....maths.arrays import Indices
from ....maths.clusters import MOST_LEAVES
from ....maths.significance.chance_clusters import MOST_COLUMNS, MOST_ROWS, Cut, judge_cut
from ...checks import check
from ...example import example
from ...factorial import Clusters, Factorial
from ...sentences import counted, in_words, spelt
from ._traits import sample, traits_of
from ._tree import branches, dendrogram, gain_bars


def judged(study: Factorial, clusters: Clusters, rows: Indices) -> Cut:
    traits = traits_of(study)
    columns = sample(len(traits.names), MOST_COLUMNS)
    table = np.nan_to_num(traits.take(rows)[:, columns]) * traits.reach[columns]
    blocks = np.unique(traits.blocks[columns], return_inverse=True)[1]
    points, weights = study.shown.scores[rows], traits.weights[rows]
    return judge_cut(points, weights, table, blocks, clusters.count, clusters.among)


def plate(study: Factorial | None = None) -> Plate:
    study = study or example()
    clusters = study.clusters
    if clusters is None:
        return Plate(values={"any": False})
    shown, tree, count = study.shown, clusters.tree, clusters.count
    total, rows = shown.variances.sum(), sample(len(clusters.labels), MOST_ROWS)
    between = shown.groups(clusters.labels).eta2 @ shown.variances / total
    cut = judged(study, clusters, rows)
    key = "report.clusters.rows" if study.table.method == "ca" else "report.clusters.individuals"
    colours = np.array(GROUPS)[np.arange(count) % len(GROUPS)]
    outcome = "clean" if cut.stands_out else "arbitrary"
    return Plate(
        panels=[dendrogram(clusters, study.rows, colours, key), gain_bars(clusters)],
        values={
            "any": True,
            "count": spelt(count),
            "auto": study.request.clusters == "auto",
            "most": clusters.among[-1],
            "axes": counted("report.clusters.axes", shown.rank),
            "kept": in_words(total / study.fit.inertia),
            "between": in_words(between),
            "verdict": say(f"report.clusters.verdict.{outcome}"),
            "briefly": say(f"report.clusters.briefly.{outcome}"),
            "share": in_words(cut.share, 0),
            "even_share": in_words(cut.even_share, 0),
            "sampled": len(rows) < len(clusters.labels),
            "rows": len(rows),
            "coarse": tree.coarse,
            "leaves": tree.leaves,
            "most_leaves": MOST_LEAVES,
            "pruned": branches(clusters) < tree.leaves,
            "branches": branches(clusters),
            "gap": check(study, tree.gains[1 - count :].sum() / total, between),
        },
        data={"gains": tree.gains[::-1][:MOST_ROWS]},
    )
