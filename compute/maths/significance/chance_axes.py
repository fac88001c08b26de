"""How many axes stand out: parallel analysis, by shuffling the known cells of each column."""

from dataclasses import dataclass

import numpy as np

from ..arrays import NEGLIGIBLE, Mask, Matrix, Vector
from .chance import (
    RISK,
    Draws,
    ceiling,
    correlation_variances,
    independent_squares,
    known_columns,
    p_values,
    smaller_square,
)

_FACTOR = 2  # A p-value within this factor of the risk is a close call.


@dataclass(frozen=True)
class Standing:
    eigenvalues: Vector  # those tested: of the known cells, with 0 in the holes
    retained: int
    close: int | None  # the axis, from 0, that passes or fails narrowly
    close_p_value: float


def _spectra(table: Matrix, count: int) -> Draws:
    for squares in independent_squares(table):
        yield np.asarray(np.linalg.eigvalsh(squares))[:, ::-1][:, :count]


def _expected_squares(known: Mask) -> float:
    """The exact mean of Σλ², over all shuffles."""
    n, p = map(int, known.shape)
    if known.all():
        return p + p * (p - 1) / (n - 1)
    if p <= n:
        return p + float(correlation_variances(known).sum())
    count = known.sum(axis=0)
    mean_square = np.diag(known @ (1 / (count - 1))) - known / (count * (count - 1)) @ known.T
    return p + float((mean_square**2).sum() - (1 / (count - 1)).sum())


def _plain_axes(eigenvalues: Vector, known: Mask) -> tuple[int, bool]:
    """How many axes stand out beyond doubt, and whether the next one plainly does not.

    For the k-th eigenvalue of a shuffled table to lie t above their mean, k of them must, and
    Σ(λ − mean)² ≥ kt². Markov's inequality bounds the chance of that, whatever the columns hold.
    """
    side, p = len(eigenvalues), known.shape[1]
    gaps, ranks = eigenvalues - p / side, np.arange(side)
    scatter = _expected_squares(known) - p**2 / side
    above = (gaps > 0) & (scatter < RISK / _FACTOR * (ranks + 1) * gaps**2)
    below = (gaps < 0) & (scatter < (1 - RISK * _FACTOR) * (side - ranks) * gaps**2)
    count = int(np.cumprod(above).sum())
    return count, bool(below[count])


def standing_axes(table: Matrix, eigenvalues: Vector | None = None) -> Standing:
    """The first axes whose eigenvalues chance reaches at most `RISK` of the time.

    `table` has NaN in its holes. `eigenvalues` spares computing them again for a complete one.
    """
    (n, p), known = table.shape, ~np.isnan(table)
    if eigenvalues is None or not known.all():
        spectrum = np.linalg.eigvalsh(smaller_square(known_columns(table)))
        eigenvalues = np.where(spectrum > NEGLIGIBLE * p, spectrum, 0)[::-1][: min(p, n - 1)]
    plain, settled = _plain_axes(eigenvalues, known)
    if settled:
        return Standing(eigenvalues, plain, None, np.nan)
    # The last axis only holds what the others leave.
    tested = eigenvalues[plain:-1]
    draws = (batch[:, plain:] for batch in _spectra(table, len(eigenvalues) - 1))
    chances = p_values(tested, draws, leading=True) if len(tested) else tested
    return judged(eigenvalues, plain, chances)


def judged(eigenvalues: Vector, plain: int, chances: Vector) -> Standing:
    """From the p-values of the axes that follow the `plain` ones, which need none."""
    more = int(np.cumprod(chances <= RISK).sum())
    for k in (more, more - 1):
        if 0 <= k < len(chances) and RISK / _FACTOR < chances[k] < RISK * _FACTOR:
            return Standing(eigenvalues, plain + more, plain + k, float(chances[k]))
    return Standing(eigenvalues, plain + more, None, np.nan)


def chance_eigenvalues(table: Matrix) -> Vector:
    """What each eigenvalue of `standing_axes` must pass."""
    n, p = table.shape
    limits = ceiling(_spectra(table, min(p, n - 1)))
    return np.where(limits > NEGLIGIBLE * p, limits, 0)
