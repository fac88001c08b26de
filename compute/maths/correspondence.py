"""Correspondence analysis of a table of counts, and multiple correspondence analysis.

With frequencies f, and margins r and c, both decompose Z = f/(rc) − 1 with D = r and M = c.
The distance between two rows of Z is then the χ² distance between their profiles.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Matrix, Vector, as_matrix, ratio
from .clouds import Questionnaire, Route, Table, as_codes
from .decomposition import Decomposition, Projected, decompose


def _as_counts(values: ArrayLike) -> Matrix:
    counts = as_matrix(values)
    if (counts < 0).any():
        row, column = np.argwhere(counts < 0)[0]
        raise ValueError(f"cell [{row}, {column}] is {counts[row, column]:g}, a negative count")
    return counts


def _totals(lines: Matrix, name: str) -> Vector:
    totals: Vector = lines.sum(axis=1)
    if not totals.all():
        raise ValueError(f"{name} {np.argmin(totals)} holds only zeros, so it has no profile")
    return totals


def _excess(lines: Matrix, mean_profile: Vector, name: str) -> Matrix:
    """Each line's profile over the mean one, less 1. Exactly 0 within rounding of it."""
    if lines.shape[1] != len(mean_profile):
        raise ValueError(f"expected {name}s of {len(mean_profile)} counts, got {lines.shape[1]}")
    excess: Matrix = lines / _totals(lines, name)[:, None]
    excess /= mean_profile
    excess -= 1
    excess[np.abs(excess) < NEGLIGIBLE] = 0
    return excess


@dataclass(frozen=True)
class CA(Decomposition):
    """`scores` and `var_coord` are the principal coordinates of the rows and of the columns."""

    total: float  # the sum of the counts

    @property
    def chi2(self) -> float:
        """Pearson's statistic for the independence of rows and columns."""
        return self.total * self.inertia

    @property
    def degrees_of_freedom(self) -> int:
        return (len(self.cloud.weights) - 1) * (len(self.cloud.metric) - 1)

    def supplementary_rows(self, counts: ArrayLike) -> Projected:
        """Other rows of counts (m × p)."""
        return self.place_rows(_excess(_as_counts(counts), self.cloud.metric, "row"))

    def supplementary_columns(self, counts: ArrayLike) -> Projected:
        """Other columns of counts (n × q)."""
        return self.place_columns(_excess(_as_counts(counts).T, self.cloud.weights, "column").T)

    def reconstruct(self, k: int) -> Matrix:
        """The counts rebuilt from the first k axes. With none, those that independence expects."""
        expected = self.total * np.outer(self.cloud.weights, self.cloud.metric)
        return expected * (1 + self.approximate(k))


def ca(table: ArrayLike, *, route: Route | None = None) -> CA:
    """The correspondence analysis of a table of counts, with no empty row or column."""
    counts = _as_counts(table)
    total = float(counts.sum())
    rows, columns = _totals(counts, "row") / total, _totals(counts.T, "column") / total
    cloud = Table(_excess(counts, columns, "row"), rows, columns, min(counts.shape) - 1)
    return CA(**vars(decompose(cloud, route)), total=total)


@dataclass(frozen=True)
class MCA(Decomposition):
    """The CA of the indicator table. Its "variables" are the levels, question after question."""

    cloud: Questionnaire

    @property
    def eta2(self) -> Matrix:
        """questions × rank: the share of each axis's variance that each question explains."""
        between = self.cloud.shares[:, None] * self.var_coord**2
        return np.add.reduceat(between, self.cloud.starts)

    def supplementary_rows(self, answers: ArrayLike) -> Projected:
        """Other individuals (m × questions), who chose among the same levels."""
        codes, cloud = as_codes(answers), self.cloud
        if codes.shape[1] != len(cloud.sizes):
            raise ValueError(f"expected {len(cloud.sizes)} answers a row, got {codes.shape[1]}")
        if (codes >= cloud.sizes).any():
            row, column = np.argwhere(codes >= cloud.sizes)[0]
            raise ValueError(f"question {column} has no level {codes[row, column]} (row {row})")
        chosen = (codes + cloud.starts).T
        return Projected.of(cloud.rows_times(chosen, self.factors), cloud.rarity(chosen))

    def supplementary_columns(self, answers: ArrayLike) -> Projected:
        """The levels of other questions (n × q), question after question."""
        extra = Questionnaire.of(answers, self.cloud.weights)
        sums = extra.transposed_times(self.scores * self.cloud.weights[:, None])
        return Projected.of(ratio(sums, np.sqrt(self.variances)), extra.column_squares())


def mca(answers: ArrayLike, *, weights: ArrayLike | None = None, route: Route | None = None) -> MCA:
    """The MCA of n individuals' answers. Each column numbers its question's levels from 0.

    The indicator table is never formed. `scores` has n rows and a column an axis, so on a long
    questionnaire take the `first` few.
    """
    return MCA(**vars(decompose(Questionnaire.of(answers, weights), route)))
