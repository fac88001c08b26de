"""Whether Ward's tree cuts a cloud more cleanly than it cuts clouds that have no clusters."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..clusters import ward
from ..scaling import standardise_known
from .chance import RISK, smaller_square

DRAWS = 39
MOST_ROWS, MOST_COLUMNS = 200, 300  # of the sample that is judged: each draw builds a tree


@dataclass(frozen=True)
class Cut:
    """Shares of the inertia that lie between the clusters."""

    share: float
    even_share: float  # on average, in an even cloud as long and as wide
    stands_out: bool


def _scores(table: Matrix, weights: Vector, axes: int) -> Matrix:
    root = np.sqrt(weights)[:, None]
    y = (table - weights @ table) * root
    values, vectors = np.linalg.eigh(smaller_square(y))
    first = vectors[:, -axes:]
    tall = y.shape[1] <= len(y)
    return np.asarray((y @ first if tall else first * np.sqrt(values[-axes:].clip(0))) / root)


def judge_cut(
    points: Matrix, weights: Vector, table: Matrix, blocks: Indices, count: int, among: range
) -> Cut:
    """`points` are the rows of `table` on its first axes, and `count` was chosen `among` these.

    The cut must beat two kinds of noise. An even cloud with the same variances allows for links
    between the columns. Shuffling the columns, those of one of the `blocks` together, allows for
    long tails and for answers that take few values.
    """
    weights = weights / weights.sum()
    (n, axes), z = points.shape, standardise_known(points).values
    random = np.random.default_rng(round(1e7 * float(np.sqrt(np.abs(z) + 1).mean())))
    deviations = np.sqrt(weights @ (points - weights @ points) ** 2)
    chosen = among.index(count)

    def shares(cloud: Matrix) -> Vector:
        gains = np.pad(ward(cloud, weights).gains[::-1], (0, among.stop))
        return np.asarray(np.cumsum(gains)[among.start - 2 : among.stop - 2] / (gains.sum() or 1))

    def even() -> Matrix:
        # Uncorrelated, as the coordinates on principal axes are.
        cloud = random.random((n, axes))
        root = np.sqrt(weights)[:, None]
        return np.asarray(np.linalg.qr((cloud - weights @ cloud) * root).Q / root * deviations)

    def shuffled() -> Matrix:
        orders = random.permuted(np.tile(np.arange(n)[:, None], blocks.max() + 1), axis=0)
        return _scores(np.take_along_axis(table, orders[:, blocks], axis=0), weights, axes)

    def against(cloud: Matrix, draw: Callable[[], Matrix]) -> Cut:
        found = np.array([shares(cloud), *(shares(draw()) for _ in range(DRAWS))])
        # Each draw may choose its own best count, as the table did.
        gaps = (found - found.mean(axis=0)) / np.maximum(found.std(axis=0), 1e-6)
        reached = 1 + np.count_nonzero(gaps[1:].max(axis=1) >= gaps[0, chosen] - 1e-6)
        usual = float(found[1:, chosen].mean())
        return Cut(float(found[0, chosen]), usual, bool(reached <= RISK * len(found)))

    if n <= max(axes, count):
        return Cut(1, 1, False)
    cut = against(points, even)
    passes = cut.stands_out and against(_scores(table, weights, axes), shuffled).stands_out
    return Cut(cut.share, cut.even_share, passes)
