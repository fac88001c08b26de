"""Links, redundant columns and predictions that chance does not explain.

Each verdict compares what was found with the largest that chance gives anywhere in a table, so
`RISK` is the risk for the whole table.
"""

import numpy as np

from ..arrays import Array, Mask, Matrix, Vector
from ..regression import RidgePath
from .chance import RISK, Beta, batches, independent_squares, known_columns, p_values
from .redrawn import Redrawn

HIGH_VIF = 10  # the usual bound: the others explain 90 % of the variable
USEFUL_GAIN = 0.05  # of the squared error of predicting the mean
_JITTER = 1e-12  # Shuffled columns of few values can coincide.


def _inverses(squares: Array) -> Array:
    return np.asarray(np.linalg.inv(squares + _JITTER * np.eye(squares.shape[-1])))


def _partial_sizes(squares: Array) -> Array:
    inverse = _inverses(squares)
    root = np.sqrt(np.abs(inverse.diagonal(axis1=-2, axis2=-1)))
    return np.abs(np.triu(inverse / root[..., None] / root[..., None, :], 1))


def _vifs(squares: Array) -> Array:
    return np.abs(_inverses(squares).diagonal(axis1=-2, axis2=-1))


def _gaussian_links(n: int, partial: Matrix, redrawn: Redrawn | None) -> Mask:
    """Student's test of each partial correlation, at an equal share of the risk (Bonferroni)."""
    p = len(partial)
    needed = np.log(p * (p - 1) / 2 / RISK)
    passed: Mask = Beta(1 / 2, (n - p) / 2).rarity(partial**2) > needed
    if redrawn is None:
        return passed
    # Rubin's rule: the variance between fillings adds to that of a complete table. It is worth
    # so many rows fewer.
    within = 1 / max(n - p - 1, 1)
    kept = within / (within + (1 + 1 / redrawn.fillings) * redrawn.between)
    freedom = np.floor((n - p) * np.floor(50 * kept) / 50)
    for count in np.unique(freedom[passed]):
        alike = passed & (freedom == count)
        squares = np.tanh(redrawn.fisher[alike]) ** 2
        passed[alike] = count > 0 and Beta(1 / 2, count / 2).rarity(squares) > needed
    return passed & (redrawn.fisher * partial > 0)


def direct_links(table: Matrix, partial: Matrix, redrawn: Redrawn | None) -> Mask:
    """Above the diagonal, the pairs whose partial correlation is not 0. Holes are NaN.

    Student's test allows other links, but wants Gaussian columns. Shuffling allows any columns
    and holes, but no other link. A pair must pass both.
    """
    links = np.triu(_gaussian_links(len(table), partial, redrawn), 1)
    if links.any():
        z = known_columns(table)
        largest = (_partial_sizes(s).max(axis=(1, 2)) for s in independent_squares(table))
        links[links] = p_values(_partial_sizes(z.T @ z)[links], largest) <= RISK
    return links


def redundant_columns(table: Matrix, vif: Vector, redrawn: Redrawn | None) -> Mask:
    """Those whose VIF passes `HIGH_VIF`, for another reason than few rows or filled cells."""
    high = (vif if redrawn is None else np.minimum(vif, redrawn.vif)) > HIGH_VIF
    if high.any():
        z = known_columns(table)
        largest = (_vifs(squares).max(axis=1) for squares in independent_squares(table))
        high[high] = p_values(_vifs(z.T @ z)[high], largest) <= RISK
    return high


def baseline_error(path: RidgePath) -> float:
    """What leaving out a row costs the model that only knows the mean."""
    n = len(path.response)
    return float(np.mean(path.response**2) * (n / (n - 1)) ** 2)


def predicts(path: RidgePath, errors: Vector) -> bool:
    """Whether the best penalty gains something, and more than it would on a shuffled response."""
    if errors.min() > (1 - USEFUL_GAIN) * baseline_error(path):
        return False

    def simulate(random: np.random.Generator, count: int) -> Array:
        responses = random.permuted(np.tile(np.sort(path.response), (count, 1)), axis=1)
        return np.asarray(-path.left_out_errors(responses.T).min(axis=0))

    cost = len(errors) * len(path.response) * (5 + len(path.eigenvalues) / 4)
    draws = batches(path.response / path.response.std(), cost, simulate)
    return bool(p_values(-errors.min(keepdims=True), draws)[0] <= RISK)
