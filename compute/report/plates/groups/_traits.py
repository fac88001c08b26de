"""What tells rows apart, whatever the method: variables, a profile's shares, or answers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planches.locale import say

from ....charts.formats import cleaned, measures, share
from ....maths.arrays import Indices, Matrix, Vector, ratio
from ....maths.significance.chance import SEED
from ....maths.significance.groups import group_sums
from ...counts import Counts
from ...factorial import Factorial
from ...names import printable, printables
from ...study import Study
from ...survey import Survey

_CHUNK = 1_000_000  # cells: a large questionnaire is never spelt out whole


@dataclass(frozen=True)
class Means:
    """Weighted, on the known cells, and in the units of `Traits.take`."""

    groups: Matrix  # groups × traits; NaN where a group has no known cell
    overall: Vector
    gaps: Matrix  # from `overall`, in standard deviations; 0 where there is none
    eta2: Vector


@dataclass(frozen=True)
class Traits:
    names: NDArray[np.str_]
    blocks: Indices  # the column of the table that each comes from
    take: Callable[[Indices], Matrix]  # these rows' values, less `origin` and over `unit`
    origin: Vector
    unit: Vector
    reach: Vector  # what the method's distance multiplies them by
    weights: Vector
    are_shares: bool

    def means(self, codes: Indices) -> Means:
        count, n, p = int(codes.max()) + 1, len(codes), len(self.names)
        (sums, masses), squares = np.zeros((2, count, p)), np.zeros(p)
        for rows in np.array_split(np.arange(n), min(n, 1 + n * p // _CHUNK)):
            values = self.take(rows)
            weights = ~np.isnan(values) * self.weights[rows, None]
            values = np.nan_to_num(values)
            sums += group_sums(weights * values, codes[rows], count)
            masses += group_sums(weights, codes[rows], count)
            squares += (weights * values**2).sum(axis=0)
        total = masses.sum(axis=0)
        overall, groups = sums.sum(axis=0) / total, sums / np.where(masses, masses, np.nan)
        variances = squares / total - overall**2
        deviations = np.sqrt(np.where(variances > 1e-12 * squares / total, variances, 0))
        gaps = ratio(np.nan_to_num(groups - overall), deviations)
        return Means(groups, overall, gaps, ((masses * gaps**2).sum(axis=0) / total).clip(0, 1))

    def written(self, values: Vector, columns: Indices) -> list[str]:
        """Values of these traits, as a reader knows them."""
        own = self.origin[columns] + self.unit[columns] * values
        if self.are_shares:
            return [share(value, 0 if value > 0.095 else 1) for value in own]
        return measures(cleaned(own, self.unit[columns]))


def level_name(column: str, level: str) -> str:
    return say("report.groups.level", column=printable(column, 40), level=printable(level, 40))


def traits_of(study: Factorial) -> Traits:
    weights = study.fit.cloud.weights
    if isinstance(study, Study):
        scaled, missing = study.measured, study.analysis.missing
        reach = scaled.deviation / scaled.deviation.max()
        return Traits(
            study.columns,
            np.arange(len(reach)),
            lambda rows: np.where(missing[rows], np.nan, scaled.values[rows]),
            scaled.mean,
            scaled.deviation,
            np.ones_like(reach) if study.request.scale else reach,
            weights,
            are_shares=False,
        )
    if isinstance(study, Counts):
        counts, names = study.active.values, printables(study.active.columns)
        blocks, usual = np.arange(len(names)), counts.sum(axis=0) / counts.sum()

        def take(rows: Indices) -> Matrix:
            return np.asarray(counts[rows] / counts[rows].sum(axis=1, keepdims=True))

    else:
        assert isinstance(study, Survey)
        names = np.array([level_name(q, one) for q, own in study.levels.items() for one in own])
        sizes, answers = list(map(len, study.levels.values())), study.answers
        blocks = np.repeat(np.arange(len(sizes)), sizes)
        levels = np.concatenate([np.arange(size) for size in sizes])
        usual = np.concatenate([np.bincount(column, weights) for column in answers.T])

        def take(rows: Indices) -> Matrix:
            return np.asarray(answers[rows][:, blocks] == levels, float)

    zeros = np.zeros(len(names))
    return Traits(names, blocks, take, zeros, zeros + 1, usual**-0.5, weights, are_shares=True)


def sample(count: int, most: int) -> Indices:
    """All the positions or, if there are too many, `most` of them drawn at random."""
    return np.sort(np.random.default_rng(SEED).permutation(count)[:most])
