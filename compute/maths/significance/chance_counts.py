"""What chance alone gives in a table of counts, or in a questionnaire."""

from collections.abc import Callable
from dataclasses import replace
from itertools import tee

import numpy as np

from ..arrays import Array, Indices, Vector
from ..clouds import Questionnaire
from ..correspondence import CA, MCA
from ..decomposition import smaller_route
from ..scaling import as_weights
from .chance import Draws, batches, ceiling, p_values, smaller_square, wishart_root
from .chance_axes import Standing, judged

Simulate = Callable[[np.random.Generator, int], Array]

FEW = 5  # An expected count under this is far from Gaussian.
MOST_DEALT = 1e9  # numpy's limit on a hypergeometric draw
_MOST_UNFOLDED = 1e6  # individuals written out one by one
_LARGE = 100_000  # cells, past which few tables can be drawn
_MOST_INDICATORS = 2e7
_CORNER = 128


class Chance:
    """Tables without any link. Each draw gives its first eigenvalue, and is made only once.

    Once k axes are taken out, the next is the first of what is left. So each eigenvalue is
    compared with the draws' *first*, times its factor in `room`.
    """

    def __init__(self, eigenvalues: Vector, room: Vector, cost: float, simulate: Simulate) -> None:
        self._eigenvalues, self._room = eigenvalues, room
        self._draws = batches(eigenvalues / eigenvalues[0], cost, simulate)

    def _again(self) -> Draws:
        self._draws, copy = tee(self._draws)
        return copy

    def standing(self) -> Standing:
        chances = p_values(self._eigenvalues / self._room, self._again(), leading=True)
        return judged(self._eigenvalues, 0, chances)

    def ceiling(self) -> Vector:
        """What each eigenvalue must pass."""
        return ceiling(self._again()) * self._room


def _first(squares: Array) -> Array:
    return np.asarray(np.linalg.eigvalsh(squares))[:, -1]


def _eigen_cost(side: int) -> float:
    return 150 * side**2 + side**3 / 8


def _margins(found: CA) -> list[Vector]:
    """The shorter first, in an order that sorting or transposing the table does not change."""
    margins = (found.total * np.sort(each) for each in (found.cloud.weights, found.cloud.metric))
    return sorted(margins, key=lambda margin: (len(margin), margin @ margin))


def _dealt(found: CA) -> tuple[float, Simulate]:
    """Tables with the margins of this one, as in Fisher's exact test: their D^½ZM^½."""
    rows, columns = (margin.round().astype(np.int64) for margin in _margins(found))
    expected = np.outer(rows / found.total, columns)
    scale = np.sqrt(found.total * expected)

    def simulate(random: np.random.Generator, count: int) -> Array:
        tables = np.empty((count, *expected.shape))
        for table in tables:
            left = columns.copy()
            for row, size in zip(table, rows, strict=True):
                row[:] = hand = random.multivariate_hypergeometric(left, size)
                left -= hand
        tables -= expected
        tables /= scale
        return tables

    return 20_000 * len(rows) + 150 * expected.size, simulate


def exact_test(found: CA) -> tuple[float, int]:
    """The p-value of χ² among tables with the same margins, and how many were drawn."""
    tables = batches(found.eigenvalues / found.eigenvalues[0], *_dealt(found))
    inertias = np.concatenate([np.einsum("kij,kij->k", batch, batch) for batch in tables])
    return float(p_values(np.array([found.inertia]), [inertias])[0]), len(inertias)


def independent_counts(found: CA) -> Chance:
    """For a table of whole numbers."""
    short, long = _margins(found)
    n, p, taken = len(short), len(long), np.arange(len(found.eigenvalues))
    # The first eigenvalue of an a × b Gaussian table grows as (√a + √b)².
    edges = (np.sqrt(n - 1 - taken) + np.sqrt(p - 1 - taken)) ** 2
    # A cell's excess kurtosis is the inverse of its expected count.
    kurtosis = found.total * np.mean(1 / short) * np.mean(1 / long)
    gaussian = kurtosis <= np.cbrt(n) / 10 and FEW * short[0] * long[0] >= found.total
    if found.total >= MOST_DEALT or (n * p > _LARGE and gaussian):
        model = _gaussian_counts(n - 1, p - 1, found.total)
        return Chance(found.eigenvalues, edges / edges[0], _eigen_cost(min(n, _CORNER)), model)
    cost, deal = _dealt(found)
    return Chance(
        found.eigenvalues,
        edges / edges[0],
        cost + n * n * p / 20 + _eigen_cost(n),
        lambda random, count: _first(smaller_square(deal(random, count))),
    )


def _gaussian_counts(n: int, p: int, total: float) -> Simulate:
    """A Gaussian n × p table has the singular values of a bidiagonal one with χ entries
    (Dumitriu and Edelman, 2002), of which the largest only depends on the first corner."""
    steps = np.arange(min(n, _CORNER))

    def simulate(random: np.random.Generator, count: int) -> Array:
        root = np.zeros((count, len(steps), len(steps)))
        root[:, steps, steps] = random.chisquare(p - steps, (count, len(steps)))
        root[:, steps[1:], steps[:-1]] = random.chisquare(n - steps[1:], (count, len(steps) - 1))
        return _first(smaller_square(np.sqrt(root))) / total

    return simulate


def independent_answers(found: MCA, counts: Vector | None = None) -> Chance:
    """Questionnaires in which each question's answers are shuffled.

    With `counts`, each row stands for so many individuals, who are shuffled one by one.
    Otherwise rows keep their weights, as in a survey: a heavy row is one observation.
    """
    cloud, dimension = found.cloud, len(found.cloud.shares) - len(found.cloud.sizes)
    size = float(1 / (cloud.weights @ cloud.weights) if counts is None else counts.sum())
    rarest = np.sort(np.minimum.reduceat(cloud.shares, cloud.starts))
    even = counts is not None or cloud.weights.max() * size < np.cbrt(size)
    gaussian = even and size * rarest[:2].prod() >= FEW and size >= 5 * dimension
    folded = counts is not None and size > _MOST_UNFOLDED
    if folded or (gaussian and size * len(cloud.sizes) > _LARGE):
        cost = 3 * _eigen_cost(dimension) + 10_000 * len(cloud.sizes)
        simulate = _gaussian_answers(np.sort(cloud.sizes) - 1, round(size) - 1)
    else:
        answers, weights = cloud.chosen - cloud.starts[:, None], np.sort(cloud.weights)
        if counts is not None:
            answers = np.repeat(answers, counts.astype(np.intp), axis=1)
            weights = as_weights(None, answers.shape[1])
        cost, simulate = _shuffled(answers, weights)
    return Chance(found.eigenvalues, np.ones(len(found.eigenvalues)), cost, simulate)


def _shuffled(answers: Indices, weights: Vector) -> tuple[float, Simulate]:
    # Only the levels' sizes are kept, so the order of the file's rows and columns has no effect.
    sizes = sorted(sorted(np.bincount(codes).tolist()) for codes in answers)
    pool = np.array([np.repeat(np.arange(len(own)), own) for own in sizes])
    cloud = Questionnaire.of(pool.T, weights)
    (q, n), p = pool.shape, len(cloud.shares)
    side = min(n, p)

    def through_indicators(random: np.random.Generator, count: int) -> Array:
        chosen = random.permuted(np.broadcast_to(cloud.chosen, (count, q, n)), axis=2)
        tables = np.zeros((count, p, n))
        np.put_along_axis(tables, chosen, 1, axis=1)
        shares = (tables @ weights)[..., None]
        tables -= shares
        tables *= np.sqrt(weights)
        tables /= np.sqrt(q * shares)
        return _first(smaller_square(tables))

    def through_pairs(random: np.random.Generator, count: int) -> Array:
        squares = []
        for _ in range(count):
            chosen = random.permuted(cloud.chosen, axis=1)
            shares = np.bincount(chosen.ravel(), np.tile(weights, q)).astype(float)
            squares.append(replace(cloud, chosen=chosen, shares=shares).square(route))
        return _first(np.array(squares))

    route = smaller_route(cloud)
    dense = n * p * (8 + side / 20)
    sparse = q * q * (3 * n + 4_000) if route == "variables" else 4 * q * n * n
    common = 30 * n * q + _eigen_cost(side)
    if dense < sparse and n * p <= _MOST_INDICATORS:
        return common + dense, through_indicators
    return common + sparse, through_pairs


def _gaussian_answers(sizes: Indices, freedom: int) -> Simulate:
    """Each question spans a random subspace, of as many dimensions as it has levels less one."""

    def simulate(random: np.random.Generator, count: int) -> Array:
        root = wishart_root(random, count, int(sizes.sum()), freedom)
        blocks = np.split(root.mT, np.cumsum(sizes)[:-1], axis=2)
        bases = np.concatenate([np.linalg.qr(block).Q for block in blocks], axis=2)
        return _first(smaller_square(bases) / len(sizes))

    return simulate
