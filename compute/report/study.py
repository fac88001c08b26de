"""A table with its analysis, and what the plates of its report share."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from planches.tables import Table

from ..charts.limits import EXTREMES, MOST_POINTS
from ..maths.arrays import Indices, Mask, Matrix, Vector
from ..maths.decomposition import Projected
from ..maths.inverse import precision
from ..maths.pca import PCA
from ..maths.scaling import Scaled, standardise_known
from ..maths.significance.redrawn import Redrawn, redraw
from .analysis import Analysis, analyse
from .factorial import Factorial
from .first_axes import FirstAxes, first_axes
from .names import printable, printables
from .ranking import largest
from .request import SHOWN_AXES, Progress, Request

FEW_HOLES = 0.05  # of a row's cells


@dataclass(frozen=True)
class Study(Factorial):
    """What only the report needs is computed when a plate asks for it."""

    analysis: Analysis

    @classmethod
    def of(cls, table: Table, request: Request, progress: Progress | None = None) -> "Study":
        return cls(table, request, analyse(table, request, progress))

    @property
    def fit(self) -> PCA:
        return self.analysis.pca

    @cached_property
    def extra_rows(self) -> Projected:
        """A missing cell counts as its column's mean, as in FactoMineR."""
        rows, fit = self.table.active().extra.values, self.fit.first(SHOWN_AXES)
        return fit.supplementary_rows(np.where(np.isnan(rows), fit.scaled.mean, rows))

    @cached_property
    def columns(self) -> NDArray[np.str_]:
        return printables(self.analysis.columns)

    @cached_property
    def supplementary(self) -> list[str]:
        return list(map(printable, self.analysis.supplementary))

    @property
    def axes(self) -> int:
        return min(SHOWN_AXES, self.analysis.pca.rank)

    @cached_property
    def first(self) -> FirstAxes:
        return first_axes(self.analysis)

    @cached_property
    def measured(self) -> Scaled:
        """The active columns, standardised on their known cells."""
        return standardise_known(self.analysis.known)

    @cached_property
    def correlations(self) -> Matrix:
        """Those of the variables with the axes shown: their coordinates, if they are scaled."""
        coord = self.first.var.coord
        return (
            coord if self.request.scale else coord / self.analysis.reduced.scaled.deviation[:, None]
        )

    @cached_property
    def even_precision(self) -> Matrix:
        """R⁻¹ with every row counted once, on which the verdicts rest. It must exist."""
        analysis = self.analysis
        if analysis.even is analysis.reduced and analysis.precision is not None:
            return analysis.precision
        return precision(analysis.even)

    @cached_property
    def redrawn(self) -> Redrawn | None:
        """What verdicts on the inverse use in place of the filled cells, if there are any."""
        analysis = self.analysis
        return redraw(analysis.known, analysis.imputation.completed) if self.holes.any() else None

    @cached_property
    def points(self) -> Matrix:
        """The individuals' coordinates, rounded: the page carries every digit of them."""
        return self.first.ind.coord.round(6)

    @cached_property
    def holes(self) -> Vector:
        """How many cells of each row were filled."""
        return np.asarray(self.analysis.missing.sum(axis=1))

    @cached_property
    def circled(self) -> Mask:
        """The rows marked as having filled cells: if most have some, those that have many."""
        return self.holes >= (len(self.columns) * FEW_HOLES if self.holes_abound else 1)

    @property
    def holes_abound(self) -> bool:
        return bool(np.mean(self.holes > 0) > 0.5 and len(self.columns) * FEW_HOLES > 1)

    @property
    def planes(self) -> list[tuple[int, int]]:
        return sorted(combinations(range(max(2, self.axes)), 2), key=lambda pair: pair[::-1])

    @cached_property
    def drawn(self) -> Indices:
        """The rows that some map shows as points."""
        scores = self.points
        if len(scores) <= MOST_POINTS:
            return np.arange(len(scores))
        outermost = [
            largest(np.hypot(scores[:, a], scores[:, b]), EXTREMES) for a, b in self.planes
        ]
        return np.unique(outermost)
