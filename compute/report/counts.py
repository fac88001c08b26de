"""The study of a contingency table, by correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from planches.tables import Table

from ..maths.arrays import Mask, Matrix
from ..maths.correspondence import CA, ca
from ..maths.decomposition import Projected
from ..maths.significance.cells import departing_cells
from ..maths.significance.chance import RISK
from ..maths.significance.chance_axes import Standing, judged
from ..maths.significance.chance_counts import (
    FEW,
    MOST_DEALT,
    Chance,
    exact_test,
    independent_counts,
)
from ..maths.significance.tails import chi2_tail
from .factorial import Factorial
from .request import SHOWN_AXES, Request, TableError, check_shape, check_square

_LARGEST_COUNT = 1e100
_LARGEST_WHOLE = 2**53  # Past this, every float is whole.
_FEW_CATEGORIES, _MOST_CATEGORIES = 12, 120  # A longer table lists individuals.
_MOST_FEW = 0.2  # of the cells
_MOST_ROUNDING = 3  # points, on a total of percentages


@dataclass(frozen=True)
class Link:
    """The χ² test, by its law or, where expected counts are too small for that, by `draws`."""

    p_value: float
    draws: int

    @property
    def found(self) -> bool:
        return self.p_value <= RISK


@dataclass(frozen=True)
class Counts(Factorial):
    active: Table  # without the supplementary columns
    ca: CA

    @classmethod
    def of(cls, table: Table, request: Request) -> "Counts":
        active = table.active()
        check_shape(len(active.rows), len(active.columns), 2, "active columns of counts")
        check_square(*active.values.shape)
        if table.values.max() > _LARGEST_COUNT:
            raise TableError(f"{table.values.max():.3g} is too large for a count")
        found = ca(active.values)
        if not found.rank:
            raise TableError("all the rows have the same profile, so there is no axis")
        return cls(table, request, active, found)

    @property
    def fit(self) -> CA:
        return self.ca

    @property
    def size(self) -> float:
        return self.ca.total if self.ca.total > 1 + 1e-9 else len(self.table.rows)

    @property
    def p_value(self) -> float:
        """Of Pearson's test of independence."""
        return chi2_tail(self.ca.chi2, self.ca.degrees_of_freedom)

    @cached_property
    def nature(self) -> Literal["counts", "amounts", "row_shares", "column_shares"]:
        """Only counts can be tested: the χ² of anything else changes with its unit."""
        values = self.active.values
        whole = not (values % 1).any()
        for lines, shares in ((values, True), (values.T, False)):
            # Each percentage may have been rounded, by half a point at most.
            slack = min(lines.shape[1] / 2, _MOST_ROUNDING)
            totals = lines.sum(axis=1)
            if any(np.abs(totals * unit - 100).max() <= slack for unit in (1, 1 if whole else 100)):
                return "row_shares" if shares else "column_shares"
        largest = _LARGEST_WHOLE if self._ample else MOST_DEALT
        return "counts" if whole and self.ca.total < largest else "amounts"

    @property
    def _ample(self) -> bool:
        """Cochran's rule, for χ² to follow its law."""
        return bool(self.expected.min() >= 1 and np.mean(self.expected < FEW) <= _MOST_FEW)

    @cached_property
    def expected(self) -> Matrix:
        values = self.active.values
        return np.asarray(np.outer(values.sum(axis=1), values.sum(axis=0)) / self.ca.total)

    @cached_property
    def chance(self) -> Chance | None:
        return independent_counts(self.ca) if self.nature == "counts" else None

    @cached_property
    def link(self) -> Link | None:
        if self.nature != "counts":
            return None
        return Link(self.p_value, 0) if self._ample else Link(*exact_test(self.ca))

    @cached_property
    def standing(self) -> Standing | None:
        """A lone axis holds the whole χ², so its verdict is that of the test."""
        if len(self.ca.eigenvalues) == 1 and self.link:
            return judged(self.ca.eigenvalues, int(self.link.found), np.empty(0))
        return self.chance.standing() if self.chance else None

    @cached_property
    def departing(self) -> Mask:
        """The cells that chance does not explain. Those of a 2 × 2 table all say what χ² says."""
        values = self.active.values
        if self.link is None or values.size == 4:
            return np.full(values.shape, self.link is not None and self.link.found)
        return departing_cells(values)

    @cached_property
    def extra_rows(self) -> Projected:
        return self.ca.first(SHOWN_AXES).supplementary_rows(self.active.extra.values)

    @cached_property
    def extra_columns(self) -> Projected:
        """There must be some."""
        names = self.table.named("supplementary")
        counts: Matrix = self.table.values[:, [self.table.columns.index(name) for name in names]]
        return self.ca.first(SHOWN_AXES).supplementary_columns(counts)


def looks_like_counts(table: Table) -> bool:
    """Whether a table that was read for a PCA may well be a contingency table.

    Its rows are a few named categories, and its cells whole numbers. Either it has both its
    margins, or its columns spread as counts do.
    """
    rows, columns = table.rows, table.column_roles
    if table.method != "pca" or len(rows) > _MOST_CATEGORIES or len(set(rows)) < len(rows):
        return False
    if any(c.role in ("group", "weights") or c.reason == "durations" for c in columns):
        return False
    values = np.nan_to_num(table.active().values)
    if not table.named_rows or (values < 0).any() or (values % 1).any():
        return False
    if all(any(d.reason == "sum" for d in roles) for roles in (table.row_roles, columns)):
        return True
    listing = len(rows) > _FEW_CATEGORIES and (values.shape[1] < 3 or rows[:2] == ["1", "2"])
    return not listing and _spread_as_counts(values)


def _spread_as_counts(values: Matrix) -> bool:
    """Marks and measurements keep near their column's mean. Counts follow the sizes of their
    rows, so every column spreads about as far as its mean; and all are in one unit."""
    means = values.mean(axis=0)
    spreads = values.std(axis=0) / means
    # Marks drawn evenly from 0 to the top spread by 0.6, so what could be marks must do more.
    least = np.select([values.max() <= top for top in (5, 20, 100)], [np.inf, 1, 0.75], 0.5)
    alike = means.max() < 50 * means.min() and np.ptp(values, axis=0).min() > 1
    return bool(alike and spreads.min() > 0.3 and np.median(spreads) > least)
