"""Groups of rows: their means, how surely these are placed, and whether they differ."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, Indices, Mask, Matrix, Vector, ratio
from ..scaling import are_equal, standardise_known
from .chance import RISK, Beta, batches, p_values


def group_sums(values: Matrix, codes: Indices, count: int) -> Array:
    """count × p: the sum of each group's rows. A batch of `codes` gives a batch of sums."""
    batch, p = codes.reshape(-1, len(values)), values.shape[1]
    places = (batch + count * np.arange(len(batch))[:, None])[..., None] * p + np.arange(p)
    cells = np.broadcast_to(values, places.shape).ravel()
    sums = np.bincount(places.ravel(), cells, len(batch) * count * p)
    return sums.astype(float, copy=False).reshape(*codes.shape[:-1], count, p)


class Spread:
    """Weighted columns, with NaN in their holes, whose variance groups may explain."""

    def __init__(self, values: Matrix, weights: Vector) -> None:
        known = ~np.isnan(values)
        self._masses = weights[:, None] if known.all() else known * weights[:, None]
        z = np.where(known, values, 0)
        z -= ratio(weights @ z, self._masses.sum(axis=0))
        self._weighted = z * self._masses
        self._total = (z * self._weighted).sum(axis=0)

    def ratios(self, codes: Indices, count: int) -> Array:
        """η²: the share of each column's variance that lies between the groups."""
        sums, masses = (group_sums(part, codes, count) for part in (self._weighted, self._masses))
        return ratio(ratio(sums**2, masses).sum(axis=-2), self._total)


def separating_groups(
    values: Matrix, groupings: Sequence[Indices], weights: Vector | None = None
) -> Mask:
    """For each grouping and column, whether η² passes what groups drawn at random give in any.

    A row is one observation whatever its weight. A group of a few heavy rows would stand apart by
    that alone, so a difference must also hold without the weights.
    """
    n = len(values)
    found = _separating(values, groupings, np.ones(n))
    if found.any() and weights is not None and not are_equal(weights):
        found &= _separating(values, groupings, weights)
    return found


def _separating(values: Matrix, groupings: Sequence[Indices], weights: Vector) -> Mask:
    n, p = values.shape
    spread = Spread(values, weights)
    # Many groups give a large η² by themselves: ratios are compared by their Gaussian rarity.
    sizes = [max(2, int(codes.max()) + 1) for codes in groupings]
    laws = {k: Beta((k - 1) / 2, max(n - k, 1) / 2) for k in set(sizes)}

    def rarities(orders: Indices) -> Array:
        pairs = zip(sizes, groupings, strict=True)
        return np.array([laws[k].rarity(spread.ratios(codes[orders], k)) for k, codes in pairs])

    def simulate(random: np.random.Generator, count: int) -> Array:
        orders = random.permuted(np.tile(np.arange(n), (count, 1)), axis=1)
        return np.asarray(rarities(orders).max(axis=(0, 2)))

    cost = 30 * n + len(sizes) * (2_000 + p * (200 + 12 * n))
    draws = batches(standardise_known(values).values, cost, simulate)
    return (p_values(rarities(np.arange(n)).ravel(), draws) <= RISK).reshape(-1, p)


def centre_covariances(points: Matrix, weights: Vector, codes: Indices) -> Array:
    """For each group, the covariance of a normal law whose ellipse, in any plane and at
    1 − `RISK`, is the confidence region of the group's mean. NaN for under three rows.

    It is that of the mean, widened by Hotelling's T² for having been estimated. Unequal weights
    are worth fewer rows to that estimate.
    """
    count, axes = int(codes.max()) + 1, points.shape[1]
    shares = weights / np.bincount(codes, weights)[codes]
    centres = group_sums(points * shares[:, None], codes, count)
    # A heavy row draws its centre towards itself, which hides part of its own error.
    pulls = (points - centres[codes]) * ratio(shares, np.sqrt((1 - shares).clip(0)))[:, None]
    squares = np.stack([group_sums(pulls * pulls[:, [k]], codes, count) for k in range(axes)], 1)
    # The geometric mean of Kish's count, which covers too seldom, and Satterthwaite's, too often.
    rows = np.sqrt(np.bincount(codes, shares**2) / np.bincount(codes, shares**4))
    rows = np.where(rows > 3 - 1e-9, rows, np.nan)
    hotelling = (rows - 1) * np.expm1(-2 * np.log(RISK) / (rows - 2))
    return np.asarray(squares * (hotelling / (-2 * np.log(RISK)))[:, None, None])
