"""What chance alone gives: tables whose columns are independent, and tests against them."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Mask, Matrix, Vector, squared_norms
from ..scaling import standardise_known

RISK = 0.05  # of each verdict, for a whole table
SEED = 0
FEWEST_DRAWS, MOST_DRAWS = 19, 40_000  # 19 are the fewest that can show a risk of one in 20.
_BUDGET = 6e8  # nanoseconds, about, that the draws of one verdict may cost
_BATCH = 2e7
_SURE = 8  # A count e⁸ times likelier off the risk than on it: four standard errors.
_TIE = 1e-9
_LIGHT_TAILS = 0.2
_SMALL = 5_000  # cells: shuffling so few costs no more than a model

Draws = Iterator[Array]  # batches, whose first dimension counts the draws


def batches(z: Array, cost: float, simulate: Callable[[np.random.Generator, int], Array]) -> Draws:
    """As many draws as the budget allows at `cost` nanoseconds each, in growing batches.

    The standardised values `z` seed them, in any order: a table always gets the same draws, but
    one unlucky series cannot raise the risk of all the tables of a size.
    """
    random = np.random.default_rng([SEED, round(1e7 * float(np.sqrt(np.abs(z) + 1).mean()))])
    left, size = int(np.clip(_BUDGET / cost, FEWEST_DRAWS, MOST_DRAWS)), 16
    while left:
        size = int(np.clip(_BATCH / cost, 1, min(left, 2 * size)))
        yield simulate(random, size)
        left -= size


def p_values(observed: Vector, draws: Iterable[Array], *, leading: bool = False) -> Vector:
    """How often a draw reaches each observed value, the table itself counting as one draw.

    Drawing stops once each is surely on one side of `RISK`; with `leading`, each up to the first
    that is above it.
    """
    reached, count = np.zeros(len(observed)), 0
    for batch in draws:
        reached += (batch.reshape(len(batch), -1) >= observed - _TIE * np.abs(observed)).sum(axis=0)
        count += len(batch)
        share = np.clip(reached / count, _TIE, 1 - _TIE)
        evidence = share * np.log(share / RISK) + (1 - share) * np.log((1 - share) / (1 - RISK))
        needed = int(np.cumprod(share <= RISK).sum()) + 1 if leading else None
        if (count * evidence[:needed] > _SURE).all():
            break
    return (reached + 1) / (count + 1)


def ceiling(draws: Iterable[Array]) -> Vector:
    """What a value must pass for its p-value to be at most `RISK`."""
    drawn = np.sort(np.concatenate(list(draws)), axis=0)
    return np.asarray(drawn[-int(RISK * (len(drawn) + 1))])


def canonical(table: Matrix, scale: bool = True) -> Matrix:
    """The standardised table, NaN in its holes, in an order that only its values decide.

    Draws made from it are the same however a file orders its rows and columns. Without `scale`,
    the columns keep their relative sizes.
    """
    scaled, holes = standardise_known(table), np.isnan(table)
    z = scaled.values if scale else scaled.values * (scaled.deviation / scaled.deviation.max())
    marked = np.where(holes, np.pi, z)
    keys = [squared_norms(marked) @ marked / z.size, (marked * z**2).mean(axis=0)]
    columns = np.lexsort(np.round(keys, 7))
    mixture = np.random.default_rng(0).random(len(columns))[np.argsort(columns)]
    rows = np.argsort((marked @ mixture).round(9))
    z[holes] = np.nan
    return z[np.ix_(rows, columns)]


def known_columns(table: Matrix) -> Matrix:
    """Centred columns of length 1, with 0 in the holes: only known cells enter their products."""
    z = standardise_known(table).values
    z /= np.sqrt(squared_norms(z.T))
    return z


def smaller_square(z: Array) -> Array:
    """ZᵀZ or ZZᵀ, whichever is the smaller, of one table or a batch."""
    return np.asarray(z.mT @ z if z.shape[-1] <= z.shape[-2] else z @ z.mT)


def correlation_variances(known: Mask) -> Matrix:
    """The exact variance of the product of two `known_columns`, if either is shuffled."""
    both = known.T.astype(float) @ known
    count = both.diagonal()
    shared = both * (1 - 1 / count - 1 / count[:, None] + both / np.outer(count, count))
    variances: Matrix = shared / np.outer(count - 1, count - 1)
    np.fill_diagonal(variances, 0)
    return variances


def wishart_root(random: np.random.Generator, count: int, size: int, freedom: int) -> Array:
    """Triangular T such that TTᵀ is distributed as XᵀX, for a Gaussian X of `freedom` rows.

    This is Bartlett's decomposition.
    """
    root, steps = np.tril(random.standard_normal((count, size, size))), np.arange(size)
    root[:, steps, steps] = np.sqrt(random.chisquare(freedom - steps, (count, size)))
    return root


def independent_squares(table: Matrix) -> Draws:
    """The `smaller_square` of `known_columns`, for tables like this one but for their links.

    Each column's known cells are shuffled, and its holes stay. Where sums are long enough to be
    Gaussian, the square is drawn directly, at a cost that does not grow with the table's length.
    """
    table = canonical(table)
    known, z = ~np.isnan(table), known_columns(table)
    (n, p), side = z.shape, min(z.shape)
    cost = 150 * side**2 + side**3 / 8
    kurtosis = np.sort(n * squared_norms((z**2).T))
    if z.size > _SMALL and n >= 5 * p and kurtosis[-2:].prod() <= _LIGHT_TAILS * n:
        return batches(z, cost, _tall_model(known))
    if z.size > _SMALL and p >= 5 * n and known.all() and np.mean(kurtosis**2) <= _LIGHT_TAILS * n:
        return batches(z, cost, _wide_model(n - 1, p))
    return batches(z, cost + z.size * (25 + side / 20), _shuffles(z, known))


def _shuffles(z: Matrix, known: Mask) -> Callable[[np.random.Generator, int], Array]:
    pool, places = np.sort(np.where(known, z, np.nan).T.copy()), known.T.copy()

    def simulate(random: np.random.Generator, count: int) -> Array:
        shuffled = random.permuted(np.broadcast_to(pool, (count, *pool.shape)), axis=2)
        if not places.all():
            cells = shuffled[~np.isnan(shuffled)]
            shuffled = np.zeros(shuffled.shape)
            shuffled[np.broadcast_to(places, shuffled.shape)] = cells
        return smaller_square(np.ascontiguousarray(shuffled).mT)

    return simulate


def _tall_model(known: Mask) -> Callable[[np.random.Generator, int], Array]:
    n, p = known.shape
    spread = np.sqrt((n - 1) * correlation_variances(known)) + np.eye(p)

    def simulate(random: np.random.Generator, count: int) -> Array:
        root = wishart_root(random, count, p, n - 1)
        root /= np.linalg.norm(root, axis=2, keepdims=True)
        return np.asarray(spread * (root @ root.mT))

    return simulate


def _wide_model(side: int, p: int) -> Callable[[np.random.Generator, int], Array]:
    even = p / side * np.eye(side)

    def simulate(random: np.random.Generator, count: int) -> Array:
        root = wishart_root(random, count, side, p)
        root *= np.sqrt(p) / np.linalg.norm(root, axis=(1, 2), keepdims=True)
        # Columns of fixed length spread the eigenvalues this much less than Gaussian ones.
        return np.asarray(even + np.sqrt((side - 1) / (side + 1)) * (root @ root.mT - even))

    return simulate


class Beta:
    """The upper tail of Beta(a, b), by the log-odds u = log(x/(1 − x)), where it is smooth."""

    def __init__(self, a: float, b: float) -> None:
        # Fine steps around the mode, which a long table makes very narrow.
        offsets = np.sinh(np.linspace(-1, 1, 8001) * np.arcsinh(600)) / 10
        self._odds = np.log(a / b) + offsets
        middles = (self._odds[1:] + self._odds[:-1]) / 2
        density = -a * np.logaddexp(0, -middles) - b * np.logaddexp(0, middles)
        tail = np.logaddexp.accumulate((density + np.log(np.diff(offsets)))[::-1])[::-1]
        self._odds, self._rarity = self._odds[:-1], tail[0] - tail

    def rarity(self, x: ArrayLike) -> Array:
        """−log P(X > x)."""
        x = np.clip(x, 1e-300, 1 - 1e-15)
        return np.asarray(np.interp(np.log(x) - np.log1p(-x), self._odds, self._rarity))

    def value(self, rarity: ArrayLike) -> Array:
        """The x of this rarity."""
        odds = np.interp(np.asarray(rarity, float), self._rarity, self._odds)
        return np.asarray(1 / (1 + np.exp(-odds)))
