"""How many axes stand out in a PCA with weights, or without scaling."""

from itertools import tee

import numpy as np

from ..arrays import NEGLIGIBLE, Array, Matrix, Vector
from ..scaling import standardise_known
from .chance import Draws, batches, ceiling, p_values, smaller_square
from .chance_axes import Standing, judged


class Shuffled:
    """Each column's known cells are shuffled. Its holes stay, and so do the rows' weights.

    Weights thus count as a survey's do: a heavy row is one observation, not several.
    """

    def __init__(self, table: Matrix, weights: Vector, scale: bool) -> None:
        scaled = standardise_known(table)
        units = np.ones(table.shape[1]) if scale else scaled.deviation / scaled.deviation.max()
        self._unit = 1 if scale else scaled.deviation.max() ** 2
        # An order that only the values decide gives the same draws however the file is sorted.
        columns = np.lexsort(np.round([weights @ scaled.values**3, units], 9))
        z, holes = (scaled.values * units)[:, columns], np.isnan(table)[:, columns]
        rows = np.lexsort([holes @ np.random.default_rng(0).random(len(columns)), weights])
        self._z, self._known, self._weights = z[rows], ~holes[rows], weights[rows]
        self._scale, self._count = scale, min(len(z) - 1, len(columns))
        self._made = self._drawn()

    def _spectra(self, z: Array) -> Array:
        known, weights = self._known, self._weights
        y = (z - (weights @ z / (weights @ known))[:, None]) * (known * np.sqrt(weights)[:, None])
        if self._scale:
            y /= np.maximum(np.linalg.norm(y, axis=1, keepdims=True), 1e-300)
        values = np.linalg.eigvalsh(smaller_square(y))[:, ::-1][:, : self._count]
        return np.where(values > NEGLIGIBLE * values[:, :1], values, 0) * self._unit

    def _draws(self) -> Draws:
        """From the first, each time; none is made twice."""
        self._made, again = tee(self._made)
        return again

    def _drawn(self) -> Draws:
        z, places = self._z, self._known.T
        pool = np.sort(np.where(places, z.T, np.nan))

        def draw(random: np.random.Generator, count: int) -> Array:
            mixed = random.permuted(np.broadcast_to(pool, (count, *pool.shape)), axis=2)
            if places.all():
                return self._spectra(mixed.mT)
            tables = np.zeros(mixed.shape)
            tables[np.broadcast_to(places, mixed.shape)] = mixed[~np.isnan(mixed)]
            return self._spectra(tables.mT)

        side = min(z.shape)
        return batches(z, 150 * side**2 + side**3 / 8 + z.size * (45 + side / 20), draw)

    def standing(self) -> Standing:
        eigenvalues = self._spectra(self._z[None])[0]
        # The last axis only holds what the others leave.
        tested, draws = eigenvalues[:-1], (batch[:, :-1] for batch in self._draws())
        return judged(eigenvalues, 0, p_values(tested, draws, leading=True))

    def ceiling(self) -> Vector:
        """What each eigenvalue of `standing` must pass."""
        return ceiling(self._draws())
