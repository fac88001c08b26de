"""The top of Ward's tree, and its gains."""

import numpy as np
from numpy.typing import NDArray

from planches.locale import say
from planches.plate import Axis, Panel, text_width

from ....charts.names import NAME_WIDTH, shortened
from ...factorial import Clusters
from ...sentences import counted

MOST_BRANCHES = 24
_FEWEST_GAINS = 10
_LINE = 14  # pixels


def branches(clusters: Clusters) -> int:
    return min(clusters.tree.leaves, max(MOST_BRANCHES, clusters.count))


def dendrogram(
    clusters: Clusters, rows: NDArray[np.str_], colours: NDArray[np.str_], key: str
) -> Panel:
    """Clusters run down in their order as far as the tree allows. `key` counts a branch's rows."""
    tree, count = clusters.tree, branches(clusters)
    first = 2 * tree.leaves - count  # the first node that is drawn as a merge
    sizes = np.pad(np.bincount(tree.leaf_of), (0, tree.leaves - 1))
    member = np.pad(np.unique(tree.leaf_of, return_index=True)[1], (0, tree.leaves - 1))
    for node, pair in enumerate(tree.pairs, tree.leaves):
        sizes[node] = sizes[pair].sum()
        member[node] = member[pair[clusters.labels[member[pair]].argmin()]]
    losses = tree.gains / tree.gains.sum()
    labels, heights = clusters.labels[member], np.pad(losses, (tree.leaves, 0))
    tips: list[int] = []
    lines: list[tuple[float, float, float, float]] = []
    inks: list[str] = []

    def draw(node: int) -> tuple[float, float]:
        if node < first:
            tips.append(node)
            return 0, len(tips) - 1
        pair = sorted(tree.pairs[node - tree.leaves], key=lambda child: labels[child])
        (left, top), (right, bottom) = map(draw, pair)
        x, within = heights[node], node < 2 * tree.leaves - clusters.count
        lines.extend([(left, top, x, top), (right, bottom, x, bottom), (x, top, x, bottom)])
        own = [child < 2 * tree.leaves - clusters.count for child in pair]
        inks.extend(colours[labels[c]] if o else "muted" for c, o in zip(pair, own, strict=True))
        inks.append(colours[labels[node]] if within else "muted")
        return x, (top + bottom) / 2

    draw(2 * tree.leaves - 2)
    names = [rows[member[t]] if sizes[t] == 1 else counted(key, sizes[t]) for t in tips]
    short, places = shortened(names, NAME_WIDTH), np.arange(count)
    cut = (np.r_[0, losses][-clusters.count] + losses[1 - clusters.count]) / 2
    panel = Panel(
        say("report.clusters.tree_title"),
        say("report.clusters.tree_description"),
        Axis(0, 1.04 * heights[-1], say("report.clusters.loss_axis"), format=".0%", grid=False),
        Axis(count - 0.4, -0.6, ticks=[]),
        height=48 + max(_LINE * count, 150),
        left=int(max(map(text_width, short))) + 12,
        table={
            say("report.clusters.branch"): names,
            say("report.heading.cluster"): labels[tips] + 1,
        },
    )
    x, y, x2, y2 = np.transpose(lines)
    panel.segments(x, y, x2, y2, inks, width=1.4)
    panel.vline(cut, "ink", dash=(3, 3))
    panel.text(0, places, short, colours[labels[tips]], align="right", dx=-6)
    middles = [places[labels[tips] == k].mean() for k in range(clusters.count)]
    numbers = np.arange(clusters.count) + 1
    panel.text(cut, middles, numbers, colours, align="right", dx=-4, bold=True, halo=True)
    return panel


def gain_bars(clusters: Clusters) -> Panel:
    gains = clusters.tree.gains[::-1][: max(_FEWEST_GAINS, clusters.count + 2)]
    counts = np.arange(len(gains)) + 2
    ticks = counts[:: 1 + len(counts) // 13]
    panel = Panel(
        say("report.clusters.gains_title"),
        say("report.clusters.gains_description"),
        Axis(1.4, counts[-1] + 0.6, say("report.clusters.count_axis"), ticks=ticks, grid=False),
        Axis(0, 1.06 * gains[0], say("report.clusters.gain_axis")),
        table={say("report.heading.clusters"): counts, say("report.heading.gain"): gains},
    )
    panel.bars(counts, gains, np.where(counts <= clusters.count, "variable", "grey"))
    return panel
