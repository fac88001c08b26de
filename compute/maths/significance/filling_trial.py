"""How well holes are filled: known cells are hidden, filled, and compared with the truth."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from ..imputation import impute, most_axes
from ..scaling import constant_columns, standardise_known
from .chance import SEED, canonical

_BUDGET = 4e6  # multiplications, about, in one iteration of all the rounds
_HIDDEN_SHARE, _MOST_HIDDEN, _MOST_ROUNDS = 0.05, 2000, 20
_GOOD, _FAIR = 0.6, 0.95  # of the error of the column's mean


@dataclass(frozen=True)
class Trial:
    """Known cells hidden, then filled. All are in standard deviations from their column's mean."""

    truth: Vector
    filled: Vector
    by_mean: Vector  # what the mean of the cells left would have given

    @property
    def error(self) -> float:
        return float(np.sqrt(np.mean((self.filled - self.truth) ** 2)))

    @property
    def mean_error(self) -> float:
        return float(np.sqrt(np.mean((self.by_mean - self.truth) ** 2)))

    def quality(self, retained: int) -> str:
        """Good, fair or poor. With no axis `retained`, a gain may be chance's."""
        if not retained or self.error >= _FAIR * self.mean_error:
            return "poor"
        return "good" if self.error < _GOOD * self.mean_error else "fair"


def hide_and_fill(table: Matrix, axes: int, scale: bool = True) -> Trial:
    """Hide a few known cells at a time, fill the table again, and compare."""
    n, p = table.shape
    z = canonical(table, scale)
    units = standardise_known(z).deviation
    known = np.flatnonzero(~np.isnan(z))
    size = int(np.clip(_HIDDEN_SHARE * len(known), 1, _MOST_HIDDEN))
    affordable = int(np.clip(_BUDGET / (n * p * (20 + min(n, p))), 1, _MOST_ROUNDS))
    rounds = min(affordable, len(known) // size)
    results = []
    for cells in np.random.default_rng(SEED).choice(known, (rounds, size), replace=False):
        holed = z.copy()
        holed.flat[cells] = np.nan
        emptied = np.asarray(np.isnan(holed).all(axis=0))
        holed[:, emptied] = z[:, emptied]
        cells = cells[~emptied[cells % p]]
        usable = min(axes, most_axes(n, int(np.count_nonzero(~constant_columns(holed)))))
        filled = impute(holed, usable, scale=scale, tolerance=1e-3, max_iterations=100).completed
        found = [z.flat[cells], filled.flat[cells], np.nanmean(holed, axis=0)[cells % p]]
        results.append(found / units[cells % p])
    return Trial(*np.concatenate(results, axis=1))
