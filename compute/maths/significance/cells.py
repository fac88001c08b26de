"""Which cells of a table of counts, and which pairs of answers, depart from independence.

Each cell gets Fisher's exact test against the rest of its table, at an equal share of the risk
(Bonferroni). That holds however small the counts, and whatever the other cells do.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask, Matrix, Vector, ratio
from ..clouds import Questionnaire
from .chance import RISK

MOST_PAIRED = 400  # levels
_CHUNK = 500_000  # cells worked on at once


def _stirling(x: Array) -> Array:
    """log x! − (x log x − x), by Gosper's formula, which is within 0.004."""
    return np.where(x > 0, np.log(np.pi * (2 * x + 1 / 3)) / 2, 0)


def rarity(count: Array, row: Array, column: Array, total: float) -> Array:
    """−log of the chance of a count so far out on its side, given its margins; never far above.

    The terms of a hypergeometric tail shrink ever faster, so a geometric series bounds their sum.
    """
    a, b, c = count, row - count, column - count
    d, gap = total - row - c, count - row * column / total
    found = _stirling(np.asarray(total)) - sum(
        map(_stirling, (row, total - row, column, total - column))
    )
    for cell, excess in ((a, gap), (b, -gap), (c, -gap), (d, gap)):
        growth = np.where(cell > 0, ratio(excess, cell - excess), 0)
        found = found + cell * np.log1p(growth) - excess + _stirling(cell)
    step = np.where(gap > 0, b * c / ((a + 1) * (d + 1)), a * d / ((b + 1) * (c + 1)))
    return np.asarray(found + np.log1p(-np.minimum(step, 1 - 1e-15))).clip(0)


def adjusted_residuals(count: Array, row: Array, column: Array, total: float) -> Array:
    """Haberman's: the gap to the expected count, in standard deviations."""
    expected = row * column / total
    return ratio(count - expected, np.sqrt(expected * (1 - row / total) * (1 - column / total)))


def departing_cells(counts: Matrix) -> Mask:
    """The cells that hold too many, or too few, for rows and columns to be independent."""
    columns, total = counts.sum(axis=0), float(counts.sum())
    # Of two rows, or two columns, each mirrors the other.
    tests = np.prod([size if size > 2 else 1 for size in counts.shape])
    parts = np.array_split(counts, min(len(counts), 1 + counts.size // _CHUNK))
    found = (rarity(part, part.sum(axis=1, keepdims=True), columns, total) for part in parts)
    return np.concatenate([each > np.log(2 * tests / RISK) for each in found])


@dataclass(frozen=True)
class Pairs:
    """For each two questions that are linked, the two levels that meet most surely too often.

    The surest come first.
    """

    levels: Indices  # pairs × 2
    observed: Vector
    expected: Vector


def linked_levels(cloud: Questionnaire, counts: Vector | None = None) -> Pairs:
    """Among the `MOST_PAIRED` commonest levels. Each row is one individual, or `counts` of them."""
    q, n = cloud.chosen.shape
    counts = np.ones(n) if counts is None else counts
    sizes = np.bincount(cloud.chosen.ravel(), np.tile(counts, q)).astype(float)
    total = float(counts.sum())
    kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_PAIRED])
    question, sizes = np.repeat(np.arange(q), cloud.sizes)[kept], sizes[kept]
    both = np.zeros((len(kept), len(kept)))
    for start in range(0, n, step := _CHUNK // len(kept)):
        rows = slice(start, start + step)
        indicators = (cloud.chosen[question, rows] == kept[:, None]).astype(float)
        both += (indicators * counts[rows]) @ indicators.T
    a, b = np.nonzero(question[:, None] < question)
    observed, expected = both[a, b], sizes[a] * sizes[b] / total
    rare = np.where(observed > expected, rarity(observed, sizes[a], sizes[b], total), 0)
    # Between two questions of two levels each, the pairs mirror each other two by two.
    binary = cloud.sizes[question] == 2
    mirrored = binary & (np.bincount(question)[question] == 2)
    tests = len(a) - np.sum(mirrored[a] & mirrored[b]) / 2
    found = np.flatnonzero(rare > np.log(max(tests, 1) / RISK))
    # Of two mirrored pairs, the rarer says more.
    found = found[np.lexsort([expected[found], -rare[found].round(6)])]
    found = found[np.sort(np.unique((question[a] * q + question[b])[found], return_index=True)[1])]
    return Pairs(kept[np.column_stack([a, b])[found]], observed[found], expected[found])
