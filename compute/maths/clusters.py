"""Ward's hierarchy of weighted points, and its cuts.

scipy has these, but no build that runs in a browser's Python; the tests compare the two.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Indices, Matrix, Vector, squared_norms

MOST_LEAVES = 3_000  # A tree of more points is built on the centres of k-means.
CENTRES = 300
_ROUNDS = 12
_CHUNK = 20_000


@dataclass(frozen=True)
class Tree:
    """Merge m joins the nodes `pairs[m]` into the node `leaves + m`. Gains increase with m."""

    pairs: Indices
    gains: Vector  # the inertia between clusters that each merge loses
    leaf_of: Indices  # each point's leaf: itself, or its centre
    coarse: bool  # whether the leaves are the centres of k-means

    @property
    def leaves(self) -> int:
        return len(self.pairs) + 1

    def cut(self, count: int) -> Indices:
        """Each point's cluster, from 0, once the last `count` − 1 merges are undone."""
        tops = np.arange(2 * self.leaves - 1)
        for merge in range(self.leaves - count - 1, -1, -1):
            tops[self.pairs[merge]] = tops[self.leaves + merge]
        return np.unique(tops[: self.leaves], return_inverse=True)[1][self.leaf_of]

    def best_count(self, most: int) -> int:
        """From 2 to `most`: the cut whose last gain most exceeds the next."""
        gains = self.gains[::-1][:most]
        if len(gains) < 2:
            return 2
        return 2 + int(np.argmax(gains[:-1] / np.maximum(gains[1:], 1e-12 * gains[0])))


def ward(points: Matrix, weights: Vector) -> Tree:
    """Merge, each time, the two clusters whose union loses least inertia. `weights` sum to 1.

    Equal points share a leaf. The tree does not depend on the order of the points.
    """
    # Sorting settles ties, and rounding lets equal answers be equal whatever their place.
    reach = np.abs(points).max() or 1
    _, first, leaf_of = np.unique(
        (points / reach).round(11), axis=0, return_index=True, return_inverse=True
    )
    centres, masses = points[first], np.bincount(leaf_of, weights).astype(float)
    if coarse := len(centres) > MOST_LEAVES:
        codes = k_means(centres, masses, CENTRES)
        centres, masses = centres_of(centres, masses, codes)
        leaf_of = codes[leaf_of]
    return Tree(*_merges(centres, masses), leaf_of, coarse)


def _merges(centres: Matrix, masses: Vector) -> tuple[Indices, Vector]:
    """By chains of nearest neighbours (Murtagh, 1983), which need no table of distances."""
    n = len(centres)
    centres, masses, nodes = centres.copy(), masses.copy(), np.arange(n)
    merged = np.zeros(n)  # Infinite for a place that is no longer used.
    pairs, gains = np.empty((n - 1, 2), dtype=np.intp), np.empty(n - 1)
    heights = np.zeros(n)
    chain: list[int] = []
    for merge in range(n - 1):
        chain = chain or [int(merged.argmin())]
        while True:
            a = chain[-1]
            losses = (
                squared_norms(centres - centres[a]) * masses * (masses[a] / (masses + masses[a]))
            )
            losses += merged
            losses[a] = np.inf
            b = int(losses.argmin())
            # A tie goes back down the chain, so that rounding cannot make it circle.
            if len(chain) > 1 and losses[chain[-2]] <= losses[b] * (1 + 1e-12):
                b = chain[-2]
                break
            chain.append(b)
        del chain[-2:]
        pairs[merge] = nodes[a], nodes[b]
        gains[merge] = heights[a] = max(losses[b], heights[a], heights[b])
        centres[a] += (centres[b] - centres[a]) * (masses[b] / (masses[a] + masses[b]))
        masses[a] += masses[b]
        nodes[a], merged[b] = n + merge, np.inf
    order = np.argsort(gains, kind="stable")
    renamed = np.concatenate([np.arange(n), n + np.argsort(order)])
    return renamed[pairs[order]], gains[order]


def centres_of(points: Matrix, weights: Vector, codes: Indices) -> tuple[Matrix, Vector]:
    """Each group's weighted mean, and its weight. Every code up to the largest must be used."""
    masses = np.bincount(codes, weights).astype(float)
    sums = [np.bincount(codes, weights * column) for column in points.T]
    return np.column_stack(sums) / masses[:, None], masses


def k_means(points: Matrix, weights: Vector, count: int) -> Indices:
    """Each point's group, among at most `count`, after a few rounds of Lloyd's algorithm."""
    random = np.random.default_rng(0)
    sample = points[random.choice(len(points), min(len(points), _CHUNK), replace=False)]
    # Seeds far from the earlier ones (k-means++) give small groups a centre of their own.
    seeds, gaps = [sample[0]], squared_norms(sample - sample[0])
    while len(seeds) < count and gaps.any():
        seeds.append(sample[random.choice(len(sample), p=gaps / gaps.sum())])
        gaps = np.minimum(gaps, squared_norms(sample - seeds[-1]))
    centres = np.array(seeds)
    for _ in range(_ROUNDS if len(points) < 10 * _CHUNK else 3):
        halves = squared_norms(centres) / 2
        chunks = (points[i : i + _CHUNK] for i in range(0, len(points), _CHUNK))
        nearest = np.concatenate([(chunk @ centres.T - halves).argmax(axis=1) for chunk in chunks])
        codes = np.unique(nearest, return_inverse=True)[1]
        centres = centres_of(points, weights, codes)[0]
    return codes
