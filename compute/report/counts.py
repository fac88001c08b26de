"""The study of a contingency table, by correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property

from planches.tables import Table

from ..maths.arrays import Matrix
from ..maths.correspondence import CA, ca
from ..maths.decomposition import Projected
from ..maths.significance.tails import chi2_tail
from .factorial import Factorial
from .request import SHOWN_AXES, Request, TableError, check_shape, check_square

_LARGEST_COUNT = 1e100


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
    def extra_rows(self) -> Projected:
        return self.ca.first(SHOWN_AXES).supplementary_rows(self.active.extra.values)

    @cached_property
    def extra_columns(self) -> Projected:
        """There must be some."""
        names = self.table.named("supplementary")
        counts: Matrix = self.table.values[:, [self.table.columns.index(name) for name in names]]
        return self.ca.first(SHOWN_AXES).supplementary_columns(counts)
